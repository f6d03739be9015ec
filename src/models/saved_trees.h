#pragma once

#include <cstddef>
#include <vector>

#include "models/classifier.h"
#include "models/rank_values.h"
#include "models/tree.h"

// Trees as a Model. Its "nodes" holds each tree from "roots"[tree] on, a node before its children:
//
//   a cut:        4 feature + kind, the distance to the second child, and the cut;
//   a division:   4 feature + 2, that distance, a count, and so many ascending codes (-1 is a gap);
//   a pure leaf:  4 class + 3;
//   another leaf: minus the number of its classes, and then each class and its share.
//
// The first child follows at once. It takes values up to the cut (kind 0), those above it (kind 1),
// or the listed codes. All other cells go to the second.

namespace featsemble {

// Where a cut lies between the values of TreeNode::below and TreeNode::above.
enum class CutPlace { kAtLower, kMidway };

// Writes trees one after another. Each thread needs its own.
class TreeWriter {
 public:
  TreeWriter(const View& view, const RankValues& values, CutPlace place);

  // The bag must be arranged as the tree's nodes say.
  void write(const Tree& tree, const Bag& bag);
  Model finish();

 private:
  struct Waiting {
    int node;
    std::size_t link;  // where its parent keeps the distance to it; 0 if nowhere
  };

  void write_leaf(const TreeNode& node, const Bag& bag);
  // These return whether the left child comes first.
  bool write_cut(const Tree& tree, const TreeNode& node, const RankedColumn::Shape& shape);
  bool write_division(const Tree& tree, const TreeNode& node, const RankedColumn::Shape& shape);
  int weight_of(const TreeNode& node) const { return before_[node.end] - before_[node.begin]; }
  bool left_is_lighter(const Tree& tree, const TreeNode& node) const {
    return weight_of(tree.nodes[node.left]) < weight_of(tree.nodes[node.left + 1]);
  }

  const View& view_;
  const RankValues& values_;
  CutPlace place_;
  std::vector<double> nodes_;
  std::vector<double> roots_;
  std::vector<Waiting> waiting_;
  std::vector<int> before_;  // by member: the weight of those before it
  std::vector<int> counts_;  // by class; zero between uses
  std::vector<int> labels_;
};

// One model with the trees of all the parts, which it empties.
Model join_trees(std::vector<Model>& parts);

// Adds up, over the trees, the class shares of the leaf that each case reaches.
void add_leaf_shares(const Model& model, const Cases& cases, int classes, double* probabilities);

}  // namespace featsemble
