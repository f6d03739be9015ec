// One gain-ratio tree, pruned by its estimated errors, in the manner of C4.5 (Quinlan 1993).

#include "models/gain_ratio.h"
#include "models/pruning.h"
#include "models/saved_trees.h"

namespace featsemble {

Model fit_tree(Lesson lesson) {
  const View& view = lesson.view;
  const int min_leaf_size = lesson.spec.integer("min_leaf_size");
  const RankValues values(view);
  Bag bag(view, ranked_columns(view));
  bag.fill(view.weights(), {});
  GainRatioRule rule(view, values, min_leaf_size);
  TreeOptions options;
  options.min_node_size = 2 * min_leaf_size - 1;
  Tree tree = TreeGrower(bag, rule, options).grow(lesson.random);
  prune(tree, bag, lesson.spec.number("confidence"));
  TreeWriter writer(view, values, CutPlace::kAtLower);
  writer.write(tree, bag);
  return writer.finish();
}

void predict_tree(const Model& model, const Cases& cases, int classes, double* probabilities) {
  add_leaf_shares(model, cases, classes, probabilities);
}

}  // namespace featsemble
