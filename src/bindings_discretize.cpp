#include "bindings.h"
#include "data/discretize.h"

// The cut points of each column of the problem's table.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_cut_points(const Rcpp::List& problem, const Rcpp::List& rule,
                          const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  const Spec spec = as_spec(rule);
  Cuts cuts;
  run_on_table(data, run, [&](const Table& table, Progress& /*progress*/) {
    cuts = cut_points(View(table, data.sample), Discretizer(spec));
  });
  return Rcpp::wrap(cuts);
}
