#include "models/training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"

namespace featsemble {

namespace {

const Classifier& find_classifier(const std::string& name) {
  for (const Classifier& classifier : classifiers()) {
    if (classifier.name == name) return classifier;
  }
  throw InputError("Unknown classifier `" + name + "`.");
}

bool can_learn(const View& view) { return view.features() > 0 && view.classes() > 1; }

Trained priors_of(const View& view) {
  Trained trained;
  trained.classes = view.table_labels();
  trained.priors.assign(view.class_weights().begin(), view.class_weights().end());
  return trained;
}

// A row that has nothing usable gets the priors.
Predictions decide(const Trained& trained, std::vector<double> probabilities) {
  const std::size_t classes = trained.classes.size();
  const std::vector<double>& priors = trained.priors;
  Predictions result{trained.classes, std::move(probabilities), {}};
  for (std::size_t start = 0; start < result.probabilities.size(); start += classes) {
    const Span<double> row(&result.probabilities[start], classes);
    if (!std::isnormal(std::accumulate(row.begin(), row.end(), 0.0))) {
      std::copy(priors.begin(), priors.end(), row.begin());
    }
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& probability : row) probability /= total;
    const double tied = *std::max_element(row.begin(), row.end()) - 1e-12;
    std::size_t best = classes;
    for (std::size_t label = 0; label < classes; ++label) {
      if (row[label] >= tied && (best == classes || priors[label] > priors[best])) best = label;
    }
    result.labels.push_back(trained.classes[best]);
  }
  return result;
}

}  // namespace

Trained train(const Spec& classifier, const View& view, std::uint64_t seed) {
  Trained trained = priors_of(view);
  if (!can_learn(view)) return trained;
  trained.classifier = classifier.name;
  trained.model = find_classifier(classifier.name).fit({view, classifier, Random(seed)});
  return trained;
}

Predictions classify(const Trained& trained, const Table& table, Span<const int> columns,
                     Span<const int> rows) {
  const std::size_t classes = trained.classes.size();
  std::vector<double> probabilities(rows.size() * classes, 0);
  if (trained.classifier.empty() || rows.empty()) return decide(trained, std::move(probabilities));
  const Classifier& classifier = find_classifier(trained.classifier);
  if (classifier.check_cases != nullptr) classifier.check_cases(trained.model, rows.size());
  std::vector<Reading> readings(columns.size());
  classifier.mark_features(trained.model, readings);
  for_case_blocks(table, columns, readings, rows, [&](std::size_t first, const Cases& cases) {
    classifier.predict(trained.model, cases, static_cast<int>(classes),
                       &probabilities[first * classes]);
  });
  return decide(trained, std::move(probabilities));
}

Predictions train_and_classify(const Spec& classifier, const View& view, Span<const int> rows,
                               std::uint64_t seed, const ClassifierCallback& callback) {
  if (classifier.callback < 0 || !can_learn(view) || rows.empty()) {
    const Trained trained = rows.empty() ? priors_of(view) : train(classifier, view, seed);
    return classify(trained, view.table(), view.sample().columns, rows);
  }
  std::vector<double> probabilities;
  on_calling_thread([&] { probabilities = callback(classifier.callback, view, rows, seed); });
  return decide(priors_of(view), std::move(probabilities));
}

}  // namespace featsemble
