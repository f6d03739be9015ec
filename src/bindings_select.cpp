#include <algorithm>
#include <cmath>
#include <string>

#include "aggregation/thresholds.h"
#include "bindings.h"
#include "bindings_members.h"
#include "engine/registry.h"

namespace featsemble {

namespace {

void copy_with_na(const std::vector<double>& values, double* out) {
  std::transform(values.begin(), values.end(), out,
                 [](double value) { return std::isnan(value) ? NA_REAL : value; });
}

Rcpp::List as_list(const Members& members, int columns) {
  const int count = static_cast<int>(members.size());
  Rcpp::NumericMatrix ranks = Rcpp::no_init(columns, count);
  Rcpp::IntegerVector sizes(count, NA_INTEGER);
  for (int i = 0; i < count; ++i) {
    const Result& member = *members[i];
    copy_with_na(member.rank, ranks.begin() + static_cast<R_xlen_t>(i) * columns);
    if (member.is_subset) sizes[i] = count_ranked(member);
  }
  return Rcpp::List::create(Rcpp::Named("ranks") = ranks, Rcpp::Named("sizes") = sizes);
}

Rcpp::List as_list(const Outcome& outcome) {
  using Rcpp::Named;
  const Result& result = outcome.result;
  Rcpp::NumericVector score = Rcpp::no_init(result.score.size());
  copy_with_na(result.score, score.begin());
  return Rcpp::List::create(
      Named("order") = from_one(outcome.order), Named("score") = score, Named("rank") = result.rank,
      Named("standing") = from_one(result.standing), Named("is_subset") = result.is_subset,
      Named("depth") = result.depth < 0 ? NA_INTEGER : result.depth, Named("note") = result.note,
      Named("remarks") = result.remarks, Named("details") = result.details,
      Named("kept") = outcome.size.kept, Named("signal") = outcome.size.signal,
      Named("sizes") = Rcpp::List::create(Named("size") = outcome.size.sizes,
                                          Named("accuracy") = outcome.size.accuracy,
                                          Named("se") = outcome.size.error),
      Named("members") = as_list(outcome.members, static_cast<int>(score.size())));
}

}  // namespace

}  // namespace featsemble

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_select(const Rcpp::List& problem, const Rcpp::List& method, const Rcpp::List& keep,
                      double seed, const Rcpp::List& callers, const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  std::vector<SEXP> functions;
  const Task task{as_spec(method, functions), as_spec(keep, functions), data.sample,
                  static_cast<std::uint64_t>(seed)};
  Callbacks callbacks = as_callbacks(callers, functions);
  if (run.containsElementNamed("send_members")) {
    send_members_through(run["send_members"], functions, callbacks);
  }
  Outcome outcome;
  run_on_table(data, run, [&](const Table& table, Progress& progress) {
    outcome = run_task(table, task, callbacks, progress);
  });
  return as_list(outcome);
}

// [[Rcpp::export(rng = false)]]
int cpp_count_kept(const Rcpp::List& keep, const Rcpp::NumericVector& scores) {
  return featsemble::count_kept(featsemble::as_spec(keep),
                                {scores.begin(), static_cast<std::size_t>(scores.size())});
}

// For each score, whether it is tied with the one before.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector cpp_ties_with_last(const Rcpp::NumericVector& scores) {
  Rcpp::LogicalVector tied(scores.size());
  for (R_xlen_t i = 1; i < scores.size(); ++i) {
    tied[i] = featsemble::are_tied(scores[i - 1], scores[i]);
  }
  return tied;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_registry() {
  using featsemble::Selector;
  const auto field = [](std::string Selector::*member) {
    return featsemble::field_of(featsemble::registry(), member);
  };
  return Rcpp::List::create(
      Rcpp::Named("name") = field(&Selector::name), Rcpp::Named("kind") = field(&Selector::kind),
      Rcpp::Named("cost") = field(&Selector::cost), Rcpp::Named("title") = field(&Selector::title));
}
