// Scores from the table of a discretised feature X against the class Y.

#include <algorithm>

#include "data/association.h"
#include "selectors/selectors.h"

namespace featsemble {

namespace {

template <class Score>
Result rank_by_association(const Request& request, Score score) {
  const std::vector<Association>& all = associations(request.view, Discretizer(request.spec));
  std::vector<double> scores(all.size());
  std::transform(all.begin(), all.end(), scores.begin(), score);
  return rank_by_score(request.view, scores);
}

}  // namespace

// I(X; Y) (Quinlan 1986).
Result select_info_gain(Request request) {
  return rank_by_association(request, [](const Association& a) { return a.information.mutual; });
}

// I(X; Y) / H(X) (Quinlan 1986).
Result select_gain_ratio(Request request) {
  return rank_by_association(request, [](const Association& a) {
    return a.information.first > 0 ? a.information.mutual / a.information.first : 0;
  });
}

// 2 I(X; Y) / (H(X) + H(Y)).
Result select_sym_uncertainty(Request request) {
  return rank_by_association(
      request, [](const Association& a) { return a.information.symmetrical_uncertainty(); });
}

// Pearson's statistic, without Yates's correction (Liu and Setiono 1995).
Result select_chi_squared(Request request) {
  return rank_by_association(request, [](const Association& a) { return a.chi_squared; });
}

}  // namespace featsemble
