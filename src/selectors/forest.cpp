// Random forest importance: impurity and permutation (Breiman 2001), and impurity corrected by
// shadow features (Nembrini, Koenig and Wright 2018).

#include "base/error.h"
#include "models/importance.h"
#include "selectors/selectors.h"

namespace featsemble {

Result select_forest(Request request) {
  const View& view = request.view;
  const std::string& kind = request.spec.text("importance");
  if (kind != "corrected" && kind != "impurity" && kind != "permutation") {
    throw InputError("Unknown importance `" + kind + "`.");
  }
  ForestPlan plan =
      plan_forest(view, ranked_columns(view), view.always(), request.spec, request.random.bits());
  plan.shadows = kind == "corrected";
  const auto measure = kind == "permutation" ? TreeMeasure::kPermutation : TreeMeasure::kImpurity;
  std::vector<double> scores = measure_importance(plan, measure, request.progress).mean;
  average_over_copies(view, scores);
  return rank_by_score(view, scores);
}

}  // namespace featsemble
