// What a study compares selectors with. Every feature scores 0.

#include <numeric>

#include "selectors/selectors.h"

namespace featsemble {

Result select_all(Request request) {
  std::vector<int> features(request.view.features());
  std::iota(features.begin(), features.end(), 0);
  return choose_subset(request.view, features, std::vector<double>(features.size(), 0), "");
}

Result select_none(Request request) {
  return choose_subset(request.view, {}, std::vector<double>(request.view.features(), 0),
                       "it is the baseline without features");
}

}  // namespace featsemble
