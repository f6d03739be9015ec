#include <algorithm>
#include <cmath>
#include <string>
#include <thread>

#include "aggregation/thresholds.h"
#include "bindings.h"
#include "engine/engine.h"
#include "engine/registry.h"

namespace featsemble {

namespace {

template <class Values>
Rcpp::IntegerVector from_one(const Values& values) {
  Rcpp::IntegerVector result(values.size());
  std::transform(values.begin(), values.end(), result.begin(),
                 [](auto value) { return static_cast<int>(value) + 1; });
  return result;
}

void copy_with_na(const std::vector<double>& values, double* out) {
  std::transform(values.begin(), values.end(), out,
                 [](double value) { return std::isnan(value) ? NA_REAL : value; });
}

// `call` is what custom_caller() in R returns.
Result call_custom(const Rcpp::Function& call, SEXP function, const View& view,
                   std::uint64_t seed) {
  const Rcpp::List answer = call(function, view.sample().weights, from_one(view.sample().columns),
                                 static_cast<int>(seed >> 33));
  const auto scores = Rcpp::as<std::vector<double>>(answer["scores"]);
  if (!Rcpp::as<bool>(answer["is_subset"])) return rank_by_score(view, scores);
  std::vector<int> chosen;
  for (int feature = 0; feature < view.features(); ++feature) {
    if (!std::isnan(scores[feature])) chosen.push_back(feature);
  }
  return choose_subset(view, chosen, scores, "the custom selector named no feature");
}

Rcpp::List as_list(const Members& members, int columns) {
  const int count = static_cast<int>(members.size());
  Rcpp::NumericMatrix ranks = Rcpp::no_init(columns, count);
  Rcpp::IntegerVector sizes(count, NA_INTEGER);
  for (int i = 0; i < count; ++i) {
    const Result& member = *members[i];
    copy_with_na(member.rank, ranks.begin() + static_cast<R_xlen_t>(i) * columns);
    if (!member.is_subset) continue;
    sizes[i] = static_cast<int>(
        std::count(member.standing.begin(), member.standing.end(), Standing::kRanked));
  }
  return Rcpp::List::create(Rcpp::Named("ranks") = ranks, Rcpp::Named("sizes") = sizes);
}

Rcpp::List as_list(const Outcome& outcome) {
  using Rcpp::Named;
  const Result& result = outcome.result;
  Rcpp::NumericVector score = Rcpp::no_init(result.score.size());
  copy_with_na(result.score, score.begin());
  return Rcpp::List::create(
      Named("order") = from_one(outcome.order), Named("score") = score,
      Named("standing") = from_one(result.standing), Named("is_subset") = result.is_subset,
      Named("depth") = result.depth < 0 ? NA_INTEGER : result.depth, Named("note") = result.note,
      Named("members") = as_list(outcome.members, static_cast<int>(score.size())));
}

}  // namespace

}  // namespace featsemble

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_select(const Rcpp::List& problem, const Rcpp::List& method, double seed,
                      const Rcpp::Function& call, const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  std::vector<SEXP> functions;
  const Task task{as_spec(method, functions), data.sample, static_cast<std::uint64_t>(seed)};
  const Callback callback = [&](int index, const View& view, std::uint64_t task_seed) {
    return call_custom(call, functions[index], view, task_seed);
  };
  Outcome outcome;
  run_on_table(data, run, [&](const Table& table, Progress& progress) {
    outcome = run_task(table, task, callback, progress);
  });
  return as_list(outcome);
}

// [[Rcpp::export(rng = false)]]
int cpp_count_kept(const Rcpp::List& keep, const Rcpp::NumericVector& scores) {
  return featsemble::count_kept(featsemble::as_spec(keep),
                                {scores.begin(), static_cast<std::size_t>(scores.size())});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_registry() {
  using featsemble::Selector;
  const auto field = [](std::string Selector::*member) {
    std::vector<std::string> values;
    for (const Selector& selector : featsemble::registry()) values.push_back(selector.*member);
    return values;
  };
  return Rcpp::List::create(
      Rcpp::Named("name") = field(&Selector::name), Rcpp::Named("kind") = field(&Selector::kind),
      Rcpp::Named("cost") = field(&Selector::cost), Rcpp::Named("title") = field(&Selector::title));
}

// [[Rcpp::export(rng = false)]]
int cpp_cores() { return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)); }
