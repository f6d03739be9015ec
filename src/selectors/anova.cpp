#include <numeric>

#include "data/association.h"
#include "selectors/selectors.h"

namespace featsemble {

// The one-way F statistic: the mean square between classes over that within them.
Result select_anova(Request request) {
  std::vector<int> features(request.view.features());
  std::iota(features.begin(), features.end(), 0);
  return rank_by_score(request.view, anova_f(request.view, features));
}

}  // namespace featsemble
