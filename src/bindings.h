#pragma once

// What the Rcpp bindings share: R objects as the core's plain types, and the way into its threads.

#include <Rcpp/Lightest>
#include <functional>
#include <vector>

#include "base/progress.h"
#include "base/spec.h"
#include "data/sample.h"
#include "data/table.h"

namespace featsemble {

// Data as prepare_problem() in R lays them out. R's memory must outlive this.
struct Problem {
  explicit Problem(const Rcpp::List& problem);

  std::vector<Column> columns;
  std::vector<int> labels;
  Sample sample;
};

// Any R functions in the specification are appended to `functions`.
Spec as_spec(const Rcpp::List& spec, std::vector<SEXP>& functions);
Spec as_spec(const Rcpp::List& spec);

// Runs `work` on the problem's table, as start_run() in R says. Meanwhile R's thread reports
// progress and watches for Ctrl-C. An InputError becomes a classed R error.
void run_on_table(const Problem& problem, const Rcpp::List& run,
                  const std::function<void(const Table&, Progress&)>& work);

}  // namespace featsemble
