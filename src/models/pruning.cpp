#include "models/pruning.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace featsemble {

namespace {

// The z that a standard normal variable exceeds with this probability, by bisection.
double upper_quantile(double probability) {
  double z = 0;
  for (int power = 5; power > -50; --power) {
    const double next = z + std::ldexp(1.0, power);
    if (std::erfc(next / std::sqrt(2.0)) / 2 >= probability) z = next;
  }
  return z;
}

// Some rows taken as one leaf.
struct Leaf {
  int weight = 0;
  int errors = 0;
};

// Trees can be too deep for recursion, so this keeps its own stack.
class Pruner {
 public:
  Pruner(Tree& tree, Bag& bag, double confidence)
      : tree_(tree),
        bag_(bag),
        confidence_(confidence),
        z_(upper_quantile(confidence)),
        counts_(bag.classes()),
        weights_(tree.nodes.size()),
        expected_(tree.nodes.size()) {}

  // Drops the subtrees that do no better than a leaf even in training.
  void collapse() {
    std::vector<int> errors(tree_.nodes.size());
    for (std::size_t index = errors.size(); index-- > 0;) {
      check_cancelled();
      TreeNode& node = tree_.nodes[index];
      errors[index] = as_leaf(node).errors;
      if (node.is_leaf()) continue;
      const int below = errors[node.left] + errors[node.left + 1];
      if (below >= errors[index]) node.left = 0;
      errors[index] = below;
    }
  }

  void prune() {
    enter(0);
    while (!waiting_.empty()) {
      check_cancelled();
      const Waiting waiting = waiting_.back();
      waiting_.pop_back();
      waiting.has_pruned_children ? decide(waiting.node) : enter(waiting.node);
    }
  }

 private:
  struct Waiting {
    int node;
    bool has_pruned_children;
  };
  struct Arrival {
    int leaf;
    int place;
  };

  // Divides the node's members anew, since a raised branch gains some.
  void enter(int index) {
    const TreeNode& node = tree_.nodes[index];
    waiting_.push_back({index, true});
    if (node.is_leaf()) return;
    Bag::Stretch members;
    members.begin = tree_.nodes[node.left].begin = node.begin;
    members.end = tree_.nodes[node.left + 1].end = node.end;
    tree_.nodes[node.left].end = tree_.nodes[node.left + 1].begin =
        bag_.divide(members, node.variable, [&](int rank) { return tree_.goes_left(node, rank); });
    waiting_.push_back({node.left, false});
    waiting_.push_back({node.left + 1, false});
  }

  void decide(int index) {
    // C4.5 takes the simpler tree unless the other saves this many errors.
    constexpr double kSaving = 0.1;
    TreeNode& node = tree_.nodes[index];
    const Leaf leaf = as_leaf(node);
    weights_[index] = leaf.weight;
    expected_[index] = expected_errors(leaf);
    if (node.is_leaf()) return;
    const int heavy = node.left + (weights_[node.left + 1] >= weights_[node.left]);
    const double kept = expected_[node.left] + expected_[node.left + 1];
    const double raised = errors_if_raised(heavy, tree_.nodes[2 * node.left + 1 - heavy]);
    if (expected_[index] <= std::min(kept, raised) + kSaving) {
      node.left = 0;
    } else if (raised <= kept + kSaving) {
      tree_.nodes[heavy].begin = node.begin;
      tree_.nodes[heavy].end = node.end;
      node = tree_.nodes[heavy];
      enter(index);
    } else {
      expected_[index] = kept;
    }
  }

  // Only the leaves that the sibling's members reach need a new estimate.
  double errors_if_raised(int branch, const TreeNode& sibling) {
    arrivals_.clear();
    for (int place = sibling.begin; place < sibling.end; ++place) {
      arrivals_.push_back({leaf_of(bag_.members()[place].rows[0], branch), place});
    }
    std::sort(arrivals_.begin(), arrivals_.end(),
              [](Arrival a, Arrival b) { return a.leaf < b.leaf; });
    double errors = expected_[branch];
    for (std::size_t i = 0; i < arrivals_.size();) {
      const int leaf = arrivals_[i].leaf;
      for (; i < arrivals_.size() && arrivals_[i].leaf == leaf; ++i) count(arrivals_[i].place);
      errors += expected_errors(as_leaf(tree_.nodes[leaf])) - expected_[leaf];
    }
    return errors;
  }

  int leaf_of(int row, int index) const {
    while (!tree_.nodes[index].is_leaf()) {
      const TreeNode& node = tree_.nodes[index];
      index = node.left + !tree_.goes_left(node, bag_.column(node.variable).rank(row));
    }
    return index;
  }

  void count(int place) {
    const Bag::Member& member = bag_.members()[place];
    if (counts_[member.label] == 0) labels_.push_back(member.label);
    counts_[member.label] += member.weight;
  }

  // The node's members, with any that have just been counted.
  Leaf as_leaf(const TreeNode& node) {
    for (int place = node.begin; place < node.end; ++place) count(place);
    int weight = 0;
    int commonest = 0;
    for (const int label : labels_) {
      weight += counts_[label];
      commonest = std::max(commonest, std::exchange(counts_[label], 0));
    }
    labels_.clear();
    return {weight, weight - commonest};
  }

  // The weight times an upper confidence limit of the error rate: exact if there are no errors, and
  // otherwise Wilson's, with a correction for continuity.
  double expected_errors(Leaf leaf) const {
    const double n = leaf.weight;
    if (leaf.errors == 0) return n * (1 - std::pow(confidence_, 1 / n));
    const double errors = leaf.errors + 0.5;
    const double spread = z_ * std::sqrt(errors * (1 - errors / n) + z_ * z_ / 4);
    return n * (errors + z_ * z_ / 2 + spread) / (n + z_ * z_);
  }

  Tree& tree_;
  Bag& bag_;
  double confidence_;
  double z_;
  std::vector<int> counts_;       // by class; zero between uses
  std::vector<int> labels_;       // the classes that have a count
  std::vector<int> weights_;      // by node
  std::vector<double> expected_;  // by node: the errors of its pruned subtree
  std::vector<Waiting> waiting_;
  std::vector<Arrival> arrivals_;
};

}  // namespace

void prune(Tree& tree, Bag& bag, double confidence) {
  Pruner pruner(tree, bag, confidence);
  pruner.collapse();
  pruner.prune();
}

}  // namespace featsemble
