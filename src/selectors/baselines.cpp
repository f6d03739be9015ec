// What a study compares selectors with. Every feature scores 0.

#include <numeric>

#include "selectors/selectors.h"

namespace featsemble {

namespace {

Result baseline(const View& view, int kept) {
  std::vector<int> features(kept);
  std::iota(features.begin(), features.end(), 0);
  Result result = choose_subset(view, features, std::vector<double>(view.features(), 0),
                                "it is the baseline without features");
  result.is_baseline = true;
  return result;
}

}  // namespace

Result select_all(Request request) { return baseline(request.view, request.view.features()); }

Result select_none(Request request) { return baseline(request.view, 0); }

}  // namespace featsemble
