#include "aggregation/complexity_cut.h"

#include <algorithm>

#include "aggregation/guided.h"
#include "aggregation/thresholds.h"
#include "measures/complexity.h"

namespace featsemble {

// Costs are compared as means. Their sum could only rise, and would always stop at the first block.
int count_by_complexity(const Spec& keep, const View& view, const std::vector<int>& order) {
  const int features = static_cast<int>(order.size());
  if (features == 0) return 0;
  const std::vector<double> by_feature = difficulties(view, keep.text("measure"));
  const double alpha = keep.number("alpha");
  const auto cost_at = [&](int place) {
    return alpha * by_feature[view.feature_of(order[place])] + (1 - alpha) * (place + 1) / features;
  };
  const int block = log2_count(features);
  double earlier = 0;
  for (int kept = 0; kept < features; kept += block) {
    const int size = std::min(block, features - kept);
    double cost = 0;
    for (int place = kept; place < kept + size; ++place) cost += cost_at(place);
    if (kept > 0 && is_below(earlier / kept, cost / size)) return kept;
    earlier += cost;
  }
  return features;
}

}  // namespace featsemble
