#pragma once

#include <cstdint>
#include <vector>

#include "base/spec.h"
#include "models/gini.h"
#include "models/subjects.h"
#include "models/tree.h"

namespace featsemble {

// A random forest (Breiman 2001) before it is grown.
struct ForestPlan {
  const View& view;
  const std::vector<RankedColumn>& columns;  // on the view's rows, though not always its features
  std::uint64_t seed = 0;
  int trees = 500;
  TreeOptions options;
  bool shadows = false;  // each feature competes with a shadow, permuted anew for each tree

  // How many trees make a subtask. The trees depend on it, so it depends on the view alone.
  int trees_per_block() const { return std::clamp(16384 / view.rows(), 1, 32); }
};

// Reads `trees`, `min_node_size` and, if it is there, `mtry`. That is otherwise the square root of
// the number of columns that compete, rounded down.
ForestPlan plan_forest(const View& view, const std::vector<RankedColumn>& columns,
                       const std::vector<int>& always, const Spec& spec, std::uint64_t seed);

// Grows one block of a forest's trees, each on a bootstrap sample of subjects.
class ForestGrower {
 public:
  ForestGrower(const ForestPlan& plan, int first_tree);

  // The tree, its bag and the subjects left out of it last until the next call.
  const Tree& grow_next();
  const Bag& bag() const { return bag_; }
  const std::vector<int>& out_of_bag() const { return out_of_bag_; }

 private:
  void draw_weights();
  void draw_shadows();

  const ForestPlan& plan_;
  const Partition& subjects_;
  Random random_;
  Bag bag_;
  GiniRule rule_;
  TreeGrower grower_;
  Donors donors_;
  std::vector<int> draws_;  // by subject
  std::vector<int> weights_;
  std::vector<int> out_of_bag_;
  std::vector<int> lenders_;
  std::vector<int> shadow_rows_;
};

}  // namespace featsemble
