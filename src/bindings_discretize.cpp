#include "bindings.h"
#include "data/discretize.h"

// The cut points of each column of the problem's table.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_cut_points(const Rcpp::List& problem, const Rcpp::List& rule,
                          const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  const Spec spec = as_spec(rule);
  std::vector<std::vector<double>> cuts;
  run_on_table(data, run, [&](const Table& table, Progress& /*progress*/) {
    const View view(table, data.sample);
    const Cuts& found = cut_points(view, Discretizer(spec));
    for (int feature = 0; feature < view.features(); ++feature) {
      cuts.emplace_back(found[feature].begin(), found[feature].end());
    }
  });
  return Rcpp::wrap(cuts);
}
