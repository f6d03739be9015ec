#include "aggregation/thresholds.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace featsemble {

int count_kept(const Spec& keep, Span<const double> scores) {
  const auto features = static_cast<double>(scores.size());
  if (keep.name == "above") {
    const double threshold = keep.number("threshold");
    const auto passes = [=](double score) {
      return score > threshold && !are_tied(score, threshold);
    };
    return static_cast<int>(std::find_if_not(scores.begin(), scores.end(), passes) -
                            scores.begin());
  }
  double count = 0;
  if (keep.name == "top") {
    count = keep.integer("count");
  } else if (keep.name == "fraction") {
    // A half rounds up, also where the product falls a hair short of it.
    count = std::round(keep.number("fraction") * features + 1e-9);
  } else if (keep.name == "log2") {
    count = std::round(std::log2(features));
  } else {
    throw InputError("Unknown threshold `" + keep.name + "`.");
  }
  return static_cast<int>(std::min(std::max(1.0, count), features));
}

Result cut_ranking(const Spec& keep, const View& view, Result result) {
  if (result.is_subset) return result;
  std::vector<int> order = best_first(view, result);
  std::vector<double> scores(order.size());
  std::transform(order.begin(), order.end(), scores.begin(),
                 [&](int column) { return result.score[column]; });
  order.resize(count_kept(keep, scores));
  reject_all_but(order, result);
  if (order.empty()) result.note = "no score is above the threshold";
  return result;
}

}  // namespace featsemble
