#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/random.h"
#include "base/sort.h"
#include "models/bag.h"

// The one tree grower. A SplitRule decides what kind of tree it grows.

namespace featsemble {

// A way to divide a node in two.
struct TreeSplit {
  TreeVariable variable;  // without a feature if there is no way
  double gain = 0;

  // Of an ordered column: the ranks on either side of the cut, and the side of the gaps.
  int below = 0;
  int above = 0;
  bool gaps_right = false;

  // Of an unordered one: the ranks that go left, and the node's other ranks.
  std::vector<int> levels[2];
};

class SplitRule {
 public:
  virtual ~SplitRule() = default;
  // The best split of a node that has several classes. It lasts until the next call.
  virtual const TreeSplit& choose(Bag& bag, const Bag::Stretch& node,
                                  Span<const TreeVariable> variables) = 0;
};

struct TreeNode {
  TreeVariable variable;
  int left = 0;  // the right child follows it; 0 in a leaf

  // Of an ordered column, the ranks from `from` to `to` go left. Of an unordered one, the listed
  // ranks go left and the others right, or the reverse. Low ranks are listed as bits, and the rest
  // in that stretch of Tree::levels.
  static constexpr int kLowLevels = 64;
  std::uint64_t low_levels = 0;
  int from = 0;
  int to = 0;
  bool ordered = true;
  bool reversed = false;
  int below = 0;  // as in TreeSplit
  int above = 0;

  int label = 0;  // the commonest class of a leaf
  int begin = 0;  // its members in the Bag, from which class shares follow
  int end = 0;
  double gain = 0;

  bool is_leaf() const { return left == 0; }
  bool spans(int rank) const { return (rank >= from) & (rank <= to); }
};

// Ranks that no member of a node has still have a side: a cut lies midway between the ranks next to
// it, and new levels and gaps go to the heavier child.
struct Tree {
  std::vector<TreeNode> nodes;  // the root is first
  std::vector<int> levels;      // ascending for each node

  bool goes_left(const TreeNode& node, int rank) const {
    if (node.ordered) return node.spans(rank);
    if (rank < TreeNode::kLowLevels) return ((node.low_levels >> rank & 1U) != 0) != node.reversed;
    if (node.from == node.to) return node.reversed;
    const Span<const int> listed = Span<const int>(levels).slice(node.from, node.to);
    return (last_up_to(listed, rank, [](int level) { return level; }) == rank) != node.reversed;
  }
};

struct TreeOptions {
  int mtry = 1;             // how many variables each node draws, if there are so many
  int min_node_size = 1;    // a node that weighs no more is a leaf
  std::vector<int> always;  // features that each node tries besides, and that have no shadows
};

// Grows trees one after another, reusing its memory. Each thread needs its own.
class TreeGrower {
 public:
  TreeGrower(Bag& bag, SplitRule& rule, const TreeOptions& options);

  // Grows a tree on what the bag now holds. It lasts until the next call.
  const Tree& grow(Random& random);

 private:
  // A node that waits its turn. Its classes are the last of waiting_classes_.
  struct Waiting {
    int node;
    std::size_t first_class;
  };

  void stock_pool();
  void plant_root();
  Bag::Stretch take_classes(const Waiting& waiting);
  Span<const TreeVariable> draw_variables(Random& random);
  void branch(int index, const Bag::Stretch& node, const TreeSplit& split);
  int divide(TreeNode& parent, const Bag::Stretch& node, const TreeSplit& split);
  int queue_children(int left, const Bag::Stretch& node);
  void settle_new_ranks(TreeNode& parent, const Bag::Stretch& node, const TreeSplit& split,
                        bool left_is_heavier);
  void list_levels(TreeNode& parent, const TreeSplit& split, bool reversed);

  Bag& bag_;
  SplitRule& rule_;
  const TreeOptions& options_;
  Tree tree_;
  std::vector<TreeVariable> pool_;  // those in `always` first
  std::vector<Waiting> waiting_;
  std::vector<ClassWeight> waiting_classes_;
  std::vector<ClassWeight> classes_;  // of the node in hand
  std::vector<char> goes_left_;       // by rank; zero between uses
  std::vector<int> counts_;           // by class; zero between uses
};

}  // namespace featsemble
