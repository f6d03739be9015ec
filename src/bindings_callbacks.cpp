#include <cmath>

#include "base/error.h"
#include "bindings.h"

namespace featsemble {

namespace {

// R's seeds have 31 bits.
int r_seed(std::uint64_t seed) { return static_cast<int>(seed >> 33); }

// In a study, the caller in R answers with the text of an error instead of raising it.
SEXP unless_failed(SEXP answer) {
  if (Rf_isString(answer)) throw InputError(Rcpp::as<std::string>(answer));
  return answer;
}

Result as_result(const View& view, const Rcpp::List& answer) {
  const auto scores = Rcpp::as<std::vector<double>>(answer["scores"]);
  if (!Rcpp::as<bool>(answer["is_subset"])) return rank_by_score(view, scores);
  std::vector<int> chosen;
  for (int feature = 0; feature < view.features(); ++feature) {
    if (!std::isnan(scores[feature])) chosen.push_back(feature);
  }
  return choose_subset(view, chosen, scores, "the custom selector named no feature");
}

}  // namespace

Callbacks as_callbacks(const Rcpp::List& callers, const std::vector<SEXP>& functions) {
  Callbacks callbacks;
  callbacks.select = [&](int index, const View& view, std::uint64_t seed) {
    const Rcpp::Function call = callers["select"];
    const Sample& sample = view.sample();
    const Rcpp::RObject answer =
        call(functions[index], sample.weights, from_one(sample.columns), r_seed(seed));
    return as_result(view, unless_failed(answer));
  };
  callbacks.classify = [&](int index, const View& view, Span<const int> rows, std::uint64_t seed) {
    const Rcpp::Function call = callers["classify"];
    const Sample& sample = view.sample();
    const Rcpp::RObject answer = call(functions[index], sample.weights, from_one(sample.columns),
                                      from_one(rows), from_one(view.table_labels()), r_seed(seed));
    return Rcpp::as<std::vector<double>>(unless_failed(answer));
  };
  return callbacks;
}

}  // namespace featsemble
