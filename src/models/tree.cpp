#include "models/tree.h"

#include "base/threads.h"

namespace featsemble {

namespace {

// Ties are drawn by lot, so that no class is favoured.
int commonest_label(Span<const ClassWeight> classes, Random& random) {
  ClassWeight best{0, 0};
  int ties = 0;
  for (const ClassWeight own : classes) {
    if (own.weight > best.weight) ties = 0;
    if (own.weight >= best.weight && (++ties == 1 || random.below(ties) == 0)) best = own;
  }
  return best.label;
}

}  // namespace

TreeGrower::TreeGrower(Bag& bag, SplitRule& rule, const TreeOptions& options)
    : bag_(bag), rule_(rule), options_(options), counts_(bag.classes(), 0) {}

const Tree& TreeGrower::grow(Random& random) {
  if (pool_.empty()) stock_pool();
  plant_root();
  while (!waiting_.empty()) {
    const Waiting waiting = waiting_.back();
    waiting_.pop_back();
    const Bag::Stretch node = take_classes(waiting);
    if (node.classes.size() > 1 && node.weight > options_.min_node_size) {
      check_cancelled();
      const TreeSplit& split = rule_.choose(bag_, node, draw_variables(random));
      if (split.variable.feature >= 0) {
        branch(waiting.node, node, split);
        continue;
      }
    }
    tree_.nodes[waiting.node].label = commonest_label(node.classes, random);
  }
  return tree_;
}

void TreeGrower::stock_pool() {
  const std::vector<int>& always = options_.always;
  const int kinds = bag_.has_shadows() ? 2 : 1;
  pool_.resize(always.size() + kinds * (bag_.features() - always.size()));
  TreeVariable* out = pool_.data();
  for (const int feature : always) (out++)->feature = feature;
  auto skipped = always.begin();
  for (int feature = 0; feature < bag_.features(); ++feature) {
    if (skipped != always.end() && *skipped == feature) {
      ++skipped;
      continue;
    }
    for (int kind = 0; kind < kinds; ++kind) *out++ = {feature, kind == 1};
  }
}

void TreeGrower::plant_root() {
  tree_.levels.clear();
  tree_.nodes.assign(1, {});
  tree_.nodes[0].end = static_cast<int>(bag_.members().size());
  for (const Bag::Member& member : bag_.members()) counts_[member.label] += member.weight;
  for (int label = 0; label < bag_.classes(); ++label) {
    if (counts_[label] > 0) waiting_classes_.push_back({label, std::exchange(counts_[label], 0)});
  }
  waiting_.push_back({0, 0});
}

Bag::Stretch TreeGrower::take_classes(const Waiting& waiting) {
  Bag::Stretch node;
  node.begin = tree_.nodes[waiting.node].begin;
  node.end = tree_.nodes[waiting.node].end;
  classes_.clear();
  for (std::size_t i = waiting.first_class; i < waiting_classes_.size(); ++i) {
    classes_.push_back(waiting_classes_[i]);
    node.weight += waiting_classes_[i].weight;
  }
  waiting_classes_.resize(waiting.first_class);
  node.classes = classes_;
  return node;
}

Span<const TreeVariable> TreeGrower::draw_variables(Random& random) {
  const Span<TreeVariable> pool(pool_);
  const Span<TreeVariable> rest = pool.slice(options_.always.size(), pool.size());
  const int count = std::min(options_.mtry, static_cast<int>(rest.size()));
  random.draw_to_front(rest, count);
  return {pool.data(), options_.always.size() + count};
}

void TreeGrower::branch(int index, const Bag::Stretch& node, const TreeSplit& split) {
  const int left = static_cast<int>(tree_.nodes.size());
  tree_.nodes.emplace_back().begin = node.begin;
  tree_.nodes.emplace_back().end = node.end;
  TreeNode& parent = tree_.nodes[index];
  parent.variable = split.variable;
  parent.gain = split.gain;
  parent.left = left;
  tree_.nodes[left].end = tree_.nodes[left + 1].begin = divide(parent, node, split);
  const int left_weight = queue_children(left, node);
  settle_new_ranks(parent, node, split, 2 * left_weight >= node.weight);
}

int TreeGrower::divide(TreeNode& parent, const Bag::Stretch& node, const TreeSplit& split) {
  const RankedColumn::Shape& shape = bag_.column(split.variable).shape();
  parent.ordered = shape.ordered;
  if (!shape.ordered) {
    goes_left_.resize(std::max<std::size_t>(goes_left_.size(), shape.ranks));
    char* goes_left = goes_left_.data();
    for (const int rank : split.levels[0]) goes_left[rank] = 1;
    const int end =
        bag_.divide(node, split.variable, [=](int rank) { return goes_left[rank] != 0; });
    for (const int rank : split.levels[0]) goes_left[rank] = 0;
    return end;
  }
  const bool parts_gaps = shape.has_gaps && split.below == 0;
  parent.below = split.below;
  parent.above = split.above;
  parent.from = split.gaps_right ? 1 : 0;
  parent.to = parts_gaps ? 0 : split.below + (split.above - split.below) / 2;
  return bag_.divide(node, split.variable, [parent](int rank) { return parent.spans(rank); });
}

// Counts the classes of the child with fewer members, and gives the other the rest. The smaller one
// is grown first, which keeps the queue short. Returns the weight of the left one.
int TreeGrower::queue_children(int left, const Bag::Stretch& node) {
  const int middle = tree_.nodes[left].end;
  const int small = middle - node.begin <= node.end - middle ? left : left + 1;
  for (int place = tree_.nodes[small].begin; place < tree_.nodes[small].end; ++place) {
    counts_[bag_.members()[place].label] += bag_.members()[place].weight;
  }
  waiting_.push_back({2 * left + 1 - small, waiting_classes_.size()});
  for (const auto [label, weight] : node.classes) {
    if (weight > counts_[label]) waiting_classes_.push_back({label, weight - counts_[label]});
  }
  waiting_.push_back({small, waiting_classes_.size()});
  int small_weight = 0;
  for (const ClassWeight own : node.classes) {
    const int weight = std::exchange(counts_[own.label], 0);
    if (weight > 0) waiting_classes_.push_back({own.label, weight});
    small_weight += weight;
  }
  return small == left ? small_weight : node.weight - small_weight;
}

void TreeGrower::settle_new_ranks(TreeNode& parent, const Bag::Stretch& node,
                                  const TreeSplit& split, bool left_is_heavier) {
  const RankedColumn& column = bag_.column(split.variable);
  if (!parent.ordered) {
    list_levels(parent, split, left_is_heavier);
  } else if (column.shape().has_gaps) {
    const Span<const Bag::Member> members = bag_.members(node);
    const auto is_gap = [&](const Bag::Member& member) {
      return column.rank(member.rows[split.variable.shadow]) == 0;
    };
    if (std::none_of(members.begin(), members.end(), is_gap)) parent.from = left_is_heavier ? 0 : 1;
  }
}

void TreeGrower::list_levels(TreeNode& parent, const TreeSplit& split, bool reversed) {
  std::vector<int>& levels = tree_.levels;
  parent.from = static_cast<int>(levels.size());
  for (const int rank : split.levels[reversed]) {
    if (rank < TreeNode::kLowLevels) {
      parent.low_levels |= std::uint64_t{1} << rank;
    } else {
      levels.push_back(rank);
    }
  }
  parent.to = static_cast<int>(levels.size());
  parent.reversed = reversed;
}

}  // namespace featsemble
