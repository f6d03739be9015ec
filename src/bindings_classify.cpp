#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <string>
#include <utility>

#include "bindings.h"
#include "engine/committee.h"
#include "models/training.h"
#include "models/vote.h"

namespace featsemble {

namespace {

using Rcpp::Named;

// Models index their own arrays unchecked, so one that has been altered must be refused.
std::string checksum(const Trained& trained, std::size_t features) {
  std::uint64_t hash = mix(mix_text(0, trained.classifier), features);
  for (const int label : trained.classes) hash = mix(hash, label);
  hash = mix(hash, trained.priors.size());
  for (const auto& [name, values] : trained.model) {
    std::uint64_t sum = 0;
    std::uint64_t place = 0;
    for (const double value : values) {
      std::uint64_t bits = 0;
      if (!std::isnan(value)) std::memcpy(&bits, &value, sizeof bits);
      sum += scramble(bits + (place += kGoldenGamma));
    }
    hash = mix(mix_text(hash, name), sum);
  }
  return std::to_string(hash);
}

Trained as_trained(const Rcpp::List& saved) {
  Trained trained{Rcpp::as<std::string>(saved["classifier"]),
                  {},
                  from_zero(saved["classes"]),
                  Rcpp::as<std::vector<double>>(saved["priors"])};
  const Rcpp::List arrays = saved["arrays"];
  if (arrays.size() == 0) return trained;  // NOLINT(readability-container-size-empty)
  const auto names = Rcpp::as<std::vector<std::string>>(arrays.names());
  for (const std::string& name : names)
    trained.model[name] = Rcpp::as<std::vector<double>>(arrays[name]);
  return trained;
}

Rcpp::List as_saved(const Trained& trained, std::size_t features) {
  return Rcpp::List::create(
      Named("classifier") = trained.classifier, Named("arrays") = trained.model,
      Named("classes") = from_one(trained.classes), Named("priors") = trained.priors,
      Named("checksum") = checksum(trained, features));
}

std::vector<std::vector<int>> as_column_sets(const Rcpp::List& sets) {
  std::vector<std::vector<int>> result;
  for (SEXP set : sets) result.push_back(from_zero(set));
  return result;
}

// Leaves empty the columns that are in no set, so that the table need not look through them.
void empty_others(const std::vector<std::vector<int>>& sets, std::vector<Column>& columns) {
  std::vector<char> is_used(columns.size(), 0);
  for (const std::vector<int>& set : sets) {
    for (const int column : set) is_used.at(column) = 1;
  }
  Column empty;
  empty.sparse = true;
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = is_used[i] ? columns[i] : empty;
}

// An answer is a list of the `predicted` level numbers, and a matrix of each level's `prob`.
Rcpp::List as_answer(const Predictions& predictions, int levels) {
  Rcpp::IntegerVector labels(predictions.labels.size());
  Rcpp::NumericMatrix probabilities(static_cast<int>(labels.size()), levels);
  write_predictions(predictions, labels.begin(), probabilities.begin(), labels.size());
  return Rcpp::List::create(Named("predicted") = labels, Named("prob") = probabilities);
}

Predictions from_answer(const Rcpp::List& answer, const std::vector<int>& classes) {
  Predictions predictions{classes, {}, from_zero(answer["predicted"])};
  const Rcpp::NumericMatrix probabilities = answer["prob"];
  predictions.probabilities.reserve(predictions.labels.size() * classes.size());
  for (int row = 0; row < probabilities.nrow(); ++row) {
    for (const int label : classes) predictions.probabilities.push_back(probabilities(row, label));
  }
  return predictions;
}

// As much of the members' results as a fit keeps.
Members as_members(const Rcpp::List& saved) {
  const Rcpp::NumericMatrix ranks = saved["ranks"];
  const Rcpp::IntegerVector sizes = saved["sizes"];
  Members members;
  for (int i = 0; i < ranks.ncol(); ++i) {
    Result member;
    member.rank.assign(ranks.column(i).begin(), ranks.column(i).end());
    member.is_subset = sizes[i] != NA_INTEGER;
    for (const double rank : member.rank) {
      const bool is_ranked = !member.is_subset || rank <= sizes[i];
      member.standing.push_back(is_ranked ? Standing::kRanked : Standing::kRejected);
    }
    members.push_back(std::make_shared<const Result>(std::move(member)));
  }
  return members;
}

}  // namespace

}  // namespace featsemble

// The models that vote for a fit of an ensemble, which was made on this problem with this seed.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_committee(const Rcpp::List& problem, const Rcpp::List& fit, double seed,
                         const Rcpp::List& callers, const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  std::vector<SEXP> functions;
  const Spec ensemble = as_spec(fit["method"], functions);
  const Callbacks callbacks = as_callbacks(callers, functions);
  const Members members = as_members(fit["members"]);
  const int kept = fit["kept"];
  Committee committee;
  run_on_table(data, run, [&](const Table& table, Progress& /*progress*/) {
    const Engine engine(static_cast<std::uint64_t>(seed), callbacks);
    committee = form_committee(engine, ensemble, members, View(table, data.sample), kept, 0);
  });
  Rcpp::List columns(committee.columns.size());
  std::transform(committee.columns.begin(), committee.columns.end(), columns.begin(),
                 from_one<std::vector<int>>);
  return Rcpp::List::create(Named("columns") = columns, Named("weights") = committee.weights,
                            Named("model_of") = from_one(committee.model_of));
}

// Trains a built-in classifier on the problem's rows and each set of columns, and returns the
// models as plain R data.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_train(const Rcpp::List& problem, const Rcpp::List& classifier,
                     const Rcpp::List& column_sets, double seed, const Rcpp::List& run) {
  using namespace featsemble;
  Problem data(problem);
  const Spec spec = as_spec(classifier);
  const std::vector<std::vector<int>> columns = as_column_sets(column_sets);
  empty_others(columns, data.columns);
  std::vector<Trained> trained(columns.size());
  run_on_table(data, run, [&](const Table& table, Progress& progress) {
    const Callbacks none;
    const Engine engine(static_cast<std::uint64_t>(seed), none);
    parallel_for(columns.size(), [&](std::size_t i) {
      const Progress share(progress, 1 / static_cast<double>(columns.size()));
      const View view(table, {data.sample.weights, data.sample.groups, columns[i], {}});
      trained[i] = train(spec, view, engine.seed_of(spec, view, 0));
    });
  });
  Rcpp::List saved(trained.size());
  for (int i = 0; i < saved.size(); ++i) {
    saved[i] = as_saved(std::exchange(trained[i], {}), columns[i].size());
  }
  return saved;
}

// Each model's answer for every row of the problem, from its own set of columns. The problem's
// labels are unused, but their levels are the classes.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_classify(const Rcpp::List& problem, const Rcpp::List& models,
                        const Rcpp::List& column_sets, const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  const std::vector<std::vector<int>> columns = as_column_sets(column_sets);
  const int levels = Rf_nlevels(problem["y"]);
  std::vector<Trained> trained;
  for (const Rcpp::List saved : models) {
    const std::size_t features = columns.at(trained.size()).size();
    const Trained& model = trained.emplace_back(as_trained(saved));
    if (checksum(model, features) != Rcpp::as<std::string>(saved["checksum"]) ||
        *std::max_element(model.classes.begin(), model.classes.end()) >= levels) {
      const Rcpp::Function refuse = run["refuse"];
      refuse("The model is damaged: it is not as it was when it was fitted.", 0);
    }
  }
  std::vector<int> rows(data.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<Predictions> predictions(trained.size());
  run_on_table(data, run, [&](const Table& table, Progress& progress) {
    parallel_for(trained.size(), [&](std::size_t i) {
      const Progress share(progress, 1 / static_cast<double>(trained.size()));
      predictions[i] = classify(trained[i], table, columns[i], rows);
    });
  });
  Rcpp::List answers(predictions.size());
  for (int i = 0; i < answers.size(); ++i) {
    answers[i] = as_answer(std::exchange(predictions[i], {}), levels);
  }
  return answers;
}

// Joins the answers of several models. `classes` are the level numbers in training, in the order
// that they came, and `priors` their numbers of rows.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_join(const Rcpp::List& problem, const Rcpp::List& answers, const std::string& rule,
                    const std::vector<double>& weights, const Rcpp::IntegerVector& classes,
                    const std::vector<int>& priors, const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  const int levels = Rf_nlevels(problem["y"]);
  std::vector<Predictions> predictions;
  for (SEXP answer : answers) predictions.push_back(from_answer(answer, from_zero(classes)));
  std::vector<Ballot> ballots;
  ballots.reserve(predictions.size());
  for (const Predictions& one : predictions) ballots.push_back({&one, weights.at(ballots.size())});
  Predictions joined;
  run_on_table(data, run, [&](const Table& /*table*/, Progress& /*progress*/) {
    joined = join_ballots(rule, ballots, priors);
  });
  return as_answer(joined, levels);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_classifiers() {
  using featsemble::Classifier;
  const auto& all = featsemble::classifiers();
  return Rcpp::List::create(Rcpp::Named("name") = featsemble::field_of(all, &Classifier::name),
                            Rcpp::Named("cost") = featsemble::field_of(all, &Classifier::cost),
                            Rcpp::Named("title") = featsemble::field_of(all, &Classifier::title));
}
