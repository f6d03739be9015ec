#include "aggregation/thresholds.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "selectors/result.h"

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

}  // namespace featsemble
