#include "models/saved_trees.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

namespace featsemble {

namespace {

enum Kind { kUpToCut, kAboveCut, kListed, kPureLeaf, kKinds };

double head_of(Kind kind, int index) {
  return static_cast<double>(index) * int{kKinds} + int{kind};
}

double code_of(double cell) { return std::isnan(cell) ? -1 : cell; }

bool is_listed(Span<const double> codes, double code) {
  const double* found = codes.data();
  for (std::size_t count = codes.size(); count > 1; count -= count / 2) {
    found += found[count / 2] <= code ? count / 2 : 0;
  }
  return *found == code;
}

// Sends some cases down a tree together. A node then reads one column, with no branch on the data.
class Descent {
 public:
  Descent(const Cases& cases, int begin, int end, int classes, double* probabilities)
      : cases_(cases),
        classes_(classes),
        probabilities_(probabilities),
        rows_(end - begin),
        spare_(end - begin) {
    std::iota(rows_.begin(), rows_.end(), begin);
  }

  void run(const double* root) {
    follow(root, rows_);
    while (!waiting_.empty()) {
      const Waiting waiting = waiting_.back();
      waiting_.pop_back();
      follow(waiting.node, waiting.rows);
    }
  }

 private:
  struct Waiting {
    const double* node;
    Span<int> rows;
  };

  void follow(const double* node, Span<int> rows) {
    for (;;) {
      const auto head = static_cast<std::int64_t>(*node);
      if (head < 0) return add_shares(node + 1, -head, rows);
      const auto index = static_cast<int>(head / kKinds);
      const auto kind = static_cast<Kind>(head % kKinds);
      if (kind == kPureLeaf) return add_share(index, 1, rows);
      const std::size_t passed = divide(node, kind, cases_.column(index).data(), rows);
      const double* second = node + static_cast<std::size_t>(node[1]);
      if (passed == 0) {
        node = second;
        continue;
      }
      if (passed < rows.size()) waiting_.push_back({second, rows.slice(passed, rows.size())});
      rows = rows.slice(0, passed);
      node += 3 + (kind == kListed ? static_cast<std::size_t>(node[2]) : 0);
    }
  }

  int divide(const double* node, Kind kind, const double* cells, Span<int> rows) {
    const double cut = node[2];
    if (kind == kUpToCut) {
      return sift(rows, spare_.data(), [=](int row) { return cells[row] <= cut; });
    }
    if (kind == kAboveCut) {
      return sift(rows, spare_.data(), [=](int row) { return cells[row] > cut; });
    }
    const Span<const double> codes(node + 3, static_cast<std::size_t>(node[2]));
    return sift(rows, spare_.data(),
                [=](int row) { return is_listed(codes, code_of(cells[row])); });
  }

  void add_shares(const double* pairs, std::int64_t count, Span<int> rows) {
    for (; count > 0; --count, pairs += 2) add_share(static_cast<int>(pairs[0]), pairs[1], rows);
  }

  void add_share(int label, double share, Span<int> rows) {
    for (const int row : rows) probabilities_[row * classes_ + label] += share;
  }

  const Cases& cases_;
  std::size_t classes_;
  double* probabilities_;
  std::vector<int> rows_;
  std::vector<int> spare_;
  std::vector<Waiting> waiting_;
};

}  // namespace

TreeWriter::TreeWriter(const View& view, const RankValues& values, CutPlace place)
    : view_(view),
      values_(values),
      place_(place),
      before_(view.rows() + 1),
      counts_(view.classes()) {}

void TreeWriter::write(const Tree& tree, const Bag& bag) {
  int* before = before_.data();
  for (const Bag::Member& member : bag.members()) {
    before[1] = before[0] + member.weight;
    ++before;
  }
  roots_.push_back(static_cast<double>(nodes_.size()));
  waiting_.push_back({0, 0});
  while (!waiting_.empty()) {
    const auto [index, link] = waiting_.back();
    waiting_.pop_back();
    const std::size_t start = nodes_.size();
    if (link > 0) nodes_[link] = static_cast<double>(start - (link - 1));
    const TreeNode& node = tree.nodes[index];
    if (node.is_leaf()) {
      write_leaf(node, bag);
      continue;
    }
    const RankedColumn::Shape& shape = bag.column(node.variable).shape();
    const bool left_first = view_.nominal(node.variable.feature) ? write_division(tree, node, shape)
                                                                 : write_cut(tree, node, shape);
    waiting_.push_back({node.left + left_first, start + 1});
    waiting_.push_back({node.left + !left_first, 0});
  }
}

Model TreeWriter::finish() {
  Model model;
  model["nodes"] = std::move(nodes_);
  model["roots"] = std::move(roots_);
  return model;
}

void TreeWriter::write_leaf(const TreeNode& node, const Bag& bag) {
  labels_.clear();
  for (int place = node.begin; place < node.end; ++place) {
    const Bag::Member& member = bag.members()[place];
    if (counts_[member.label] == 0) labels_.push_back(member.label);
    counts_[member.label] += member.weight;
  }
  if (labels_.size() == 1) {
    counts_[labels_[0]] = 0;
    return nodes_.push_back(head_of(kPureLeaf, labels_[0]));
  }
  nodes_.push_back(-static_cast<double>(labels_.size()));
  for (const int label : labels_) {
    nodes_.push_back(label);
    nodes_.push_back(static_cast<double>(std::exchange(counts_[label], 0)) / weight_of(node));
  }
}

bool TreeWriter::write_cut(const Tree& tree, const TreeNode& node,
                           const RankedColumn::Shape& shape) {
  const int feature = node.variable.feature;
  const bool gaps_right = shape.has_gaps ? !tree.goes_left(node, 0) : left_is_lighter(tree, node);
  double cut = values_.at(feature, node.below);
  if (std::isnan(cut)) {
    cut = -std::numeric_limits<double>::infinity();
  } else if (place_ == CutPlace::kMidway && node.above < shape.ranks) {
    cut = midway(cut, values_.at(feature, node.above));
  }
  nodes_.push_back(head_of(gaps_right ? kUpToCut : kAboveCut, feature));
  nodes_.push_back(0);
  nodes_.push_back(cut);
  return gaps_right;
}

// The lighter side is listed, so that new levels go to the heavier.
bool TreeWriter::write_division(const Tree& tree, const TreeNode& node,
                                const RankedColumn::Shape& shape) {
  const int feature = node.variable.feature;
  nodes_.push_back(head_of(kListed, feature));
  const std::size_t first = nodes_.size() + 2;
  nodes_.resize(first);
  const auto list = [&](int rank) { nodes_.push_back(code_of(values_.at(feature, rank))); };
  const bool lists_left = node.ordered ? left_is_lighter(tree, node) : !node.reversed;
  if (node.ordered) {
    for (int rank = 0; rank < shape.ranks; ++rank) {
      if (tree.goes_left(node, rank) == lists_left) list(rank);
    }
  } else {
    for (std::uint64_t low = node.low_levels; low != 0; low &= low - 1) list(__builtin_ctzll(low));
    for (int i = node.from; i < node.to; ++i) list(tree.levels[i]);
  }
  std::sort(nodes_.data() + first, nodes_.data() + nodes_.size());
  nodes_[first - 1] = static_cast<double>(nodes_.size() - first);
  return lists_left;
}

Model join_trees(std::vector<Model>& parts) {
  Model model;
  std::vector<double>& nodes = model["nodes"];
  std::vector<double>& roots = model["roots"];
  std::size_t size = 0;
  for (const Model& part : parts) size += part.at("nodes").size();
  nodes.reserve(size);
  for (Model& part : parts) {
    for (const double root : part["roots"])
      roots.push_back(root + static_cast<double>(nodes.size()));
    nodes.insert(nodes.end(), part["nodes"].begin(), part["nodes"].end());
    part.clear();
  }
  return model;
}

void mark_split_features(const Model& model, Span<Reading> readings) {
  const std::vector<double>& nodes = model.at("nodes");
  std::size_t unread = readings.size();
  for (std::size_t at = 0; at < nodes.size() && unread > 0;) {
    const auto head = static_cast<std::int64_t>(nodes[at]);
    if (head < 0 || head % kKinds == kPureLeaf) {
      at += 1 + 2 * std::max<std::int64_t>(-head, 0);
      continue;
    }
    unread -= !std::exchange(readings[head / kKinds].whole, true);
    at += 3 + (head % kKinds == kListed ? static_cast<std::size_t>(nodes[at + 2]) : 0);
  }
}

void add_leaf_shares(const Model& model, const Cases& cases, int classes, double* probabilities) {
  const double* nodes = model.at("nodes").data();
  // Cases that go down together share the cost of a node, so blocks are few.
  const int block = std::clamp((cases.rows + 1) / 2, 32, 2048);
  parallel_blocks(cases.rows, block, [&](int begin, int end) {
    Descent descent(cases, begin, end, classes, probabilities);
    for (const double root : model.at("roots")) {
      check_cancelled();
      descent.run(nodes + static_cast<std::size_t>(root));
    }
  });
}

}  // namespace featsemble
