// A random forest (Breiman 2001), whose probabilities are the mean class shares of its leaves.

#include "base/error.h"
#include "models/forest.h"
#include "models/saved_trees.h"

namespace featsemble {

namespace {

// The first few trees tell how large the forest will be.
void check_size(const Model& part, int trees) {
  constexpr double kMostNumbers = 1e9;
  const double per_tree =
      static_cast<double>(part.at("nodes").size()) / static_cast<double>(part.at("roots").size());
  if (per_tree * trees > kMostNumbers) {
    throw InputError("The forest would take over 8 GB. Lower `trees` or raise `min_node_size`.");
  }
}

}  // namespace

Model fit_forest(Lesson lesson) {
  const View& view = lesson.view;
  const ForestPlan plan =
      plan_forest(view, ranked_columns(view), {}, lesson.spec, lesson.random.bits());
  const RankValues values(view);
  const int block = plan.trees_per_block();
  std::vector<Model> parts((plan.trees + block - 1) / block);
  parallel_blocks(plan.trees, block, [&](int begin, int end) {
    ForestGrower grower(plan, begin);
    TreeWriter writer(view, values, CutPlace::kMidway);
    for (int tree = begin; tree < end; ++tree) writer.write(grower.grow_next(), grower.bag());
    check_size(parts[begin / block] = writer.finish(), plan.trees);
  });
  return join_trees(parts);
}

void predict_forest(const Model& model, const Cases& cases, int classes, double* probabilities) {
  add_leaf_shares(model, cases, classes, probabilities);
}

}  // namespace featsemble
