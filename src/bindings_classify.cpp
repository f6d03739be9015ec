#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <string>

#include "bindings.h"
#include "models/training.h"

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

}  // namespace

}  // namespace featsemble

// Trains a built-in classifier on the problem's sample, and returns it as plain R data.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_train(const Rcpp::List& problem, const Rcpp::List& classifier, double seed,
                     const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  const Spec spec = as_spec(classifier);
  Trained trained;
  run_on_table(data, run, [&](const Table& table, Progress& /*progress*/) {
    const View view(table, data.sample);
    const Callbacks none;
    trained =
        train(spec, view, Engine(static_cast<std::uint64_t>(seed), none).seed_of(spec, view, 0));
  });
  return Rcpp::List::create(
      Named("classifier") = trained.classifier, Named("arrays") = trained.model,
      Named("classes") = from_one(trained.classes), Named("priors") = trained.priors,
      Named("checksum") = checksum(trained, data.sample.columns.size()));
}

// Classifies every row of the problem. Its labels are unused, but their levels are the classes.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_classify(const Rcpp::List& problem, const Rcpp::List& saved, const Rcpp::List& run) {
  using namespace featsemble;
  const Problem data(problem);
  const Trained trained = as_trained(saved);
  const int classes = Rf_nlevels(problem["y"]);
  if (checksum(trained, data.sample.columns.size()) != Rcpp::as<std::string>(saved["checksum"]) ||
      *std::max_element(trained.classes.begin(), trained.classes.end()) >= classes) {
    const Rcpp::Function refuse = run["refuse"];
    refuse("The model is damaged: it is not as it was when it was fitted.", 0);
  }
  std::vector<int> rows(data.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  Predictions predictions;
  run_on_table(data, run, [&](const Table& table, Progress& /*progress*/) {
    predictions = classify(trained, table, data.sample.columns, rows);
  });
  Rcpp::IntegerVector labels(rows.size());
  Rcpp::NumericMatrix probabilities(static_cast<int>(rows.size()), classes);
  write_predictions(predictions, labels.begin(), probabilities.begin(), labels.size());
  return Rcpp::List::create(Named("predicted") = labels, Named("prob") = probabilities);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_classifiers() {
  using featsemble::Classifier;
  const auto& all = featsemble::classifiers();
  return Rcpp::List::create(Rcpp::Named("name") = featsemble::field_of(all, &Classifier::name),
                            Rcpp::Named("cost") = featsemble::field_of(all, &Classifier::cost),
                            Rcpp::Named("title") = featsemble::field_of(all, &Classifier::title));
}
