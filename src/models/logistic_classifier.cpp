// Logistic regression at one penalty. The model is a linear rule on the columns that it uses.

#include <algorithm>
#include <cmath>

#include "models/classifier.h"
#include "models/linear_rule.h"
#include "models/logistic.h"

namespace featsemble {

namespace {

// Of a slope, as shares of the penalty.
constexpr double kPathTolerance = 0.05;
constexpr double kTolerance = 1e-3;
constexpr double kPathRatio = 0.6;
constexpr int kMostSteps = 20;

// Without the cap, very wide data would get a penalty that leaves no column in the model.
double default_lambda(const Design& design) {
  return std::min(0.05, 0.2 * std::sqrt(design.columns()) / design.view().total_weight());
}

// Comes down from where the first column enters, so that few columns are ever tried in vain.
void descend_to(const Design& design, double alpha, double lambda, Logistic& logistic) {
  const std::vector<int> columns = every_column(design);
  const std::vector<double> slopes = steepest_slopes(design, columns, logistic.residuals());
  const double first = *std::max_element(slopes.begin(), slopes.end()) / std::max(alpha, 0.01);
  const auto penalty = [&](double size) { return Penalty{size * alpha, size * (1 - alpha)}; };
  const double steps = alpha > 0 && first > lambda ? std::log(lambda / first) / std::log(kPathRatio) : 0;
  for (int left = static_cast<int>(std::min<double>(steps, kMostSteps)); lambda > 0 && left > 0; --left) {
    const double size = lambda / std::pow(kPathRatio, left);
    logistic.fit(penalty(size), kPathTolerance * size * std::max(alpha, 0.01));
  }
  logistic.fit(penalty(lambda), std::clamp(kTolerance * lambda, 1e-8, 1e-5));
}

std::vector<int> used_columns(const Logistic& logistic) {
  std::vector<int> columns;
  for (const Logistic::Output& output : logistic.outputs()) {
    for (const Logistic::Term& term : output.terms) {
      if (term.coefficient != 0) columns.push_back(term.column);
    }
  }
  std::sort(columns.begin(), columns.end());
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return columns;
}

}  // namespace

Model fit_logistic(Lesson lesson) {
  const Spec& spec = lesson.spec;
  const Design design(lesson.view, Design::Spread::kDeviation);
  const double lambda = spec.has("lambda") ? spec.number("lambda") : default_lambda(design);
  Logistic logistic(design);
  if (design.columns() > 0) descend_to(design, spec.number("alpha"), lambda, logistic);

  Model model;
  const std::vector<int> columns = used_columns(logistic);
  save_columns(design, columns, Origin::kCentred, model);
  std::vector<double>& weights = model["weights"];
  for (const Logistic::Output& output : logistic.outputs()) {
    model["intercepts"].push_back(output.intercept);
    const std::size_t start = weights.size();
    weights.resize(start + columns.size(), 0);
    for (const Logistic::Term& term : output.terms) {
      if (term.coefficient == 0) continue;
      const auto place = std::lower_bound(columns.begin(), columns.end(), term.column);
      weights[start + (place - columns.begin())] = term.coefficient;
    }
  }
  return model;
}

void predict_logistic(const Model& model, const Cases& cases, int classes, double* probabilities) {
  predict_softmax(model, cases, classes, probabilities);
}

}  // namespace featsemble
