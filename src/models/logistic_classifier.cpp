// Logistic regression at one penalty. The model is a linear rule on the columns that it uses.

#include <algorithm>
#include <cmath>

#include "models/classifier.h"
#include "models/linear_rule.h"
#include "models/logistic.h"

namespace featsemble {

namespace {

// A slope's error may be this share of the penalty on the way, and at the end a smaller one within
// fixed bounds.
constexpr double kPathTolerance = 0.3;
constexpr double kTolerance = 0.02;
constexpr double kLeastError = 1e-8;
constexpr double kMostError = 1e-5;
constexpr int kMostHalvings = 16;

// Without the cap, very wide data would get a penalty that leaves no column in the model.
double default_lambda(const Design& design) {
  return std::min(0.05, 0.2 * std::sqrt(design.columns()) / design.view().total_weight());
}

// Halves the penalty from where the first column enters, so that few are ever tried in vain.
void descend_to(const Design& design, double alpha, double lambda, Logistic& logistic) {
  const std::vector<int> columns = every_column(design);
  const std::vector<double> slopes = steepest_slopes(design, columns, logistic.residuals());
  const double steepest = *std::max_element(slopes.begin(), slopes.end());
  const double error = std::clamp(kTolerance * lambda, kLeastError, kMostError);
  for (int halvings = kMostHalvings; halvings >= 0; --halvings) {
    const double size = std::ldexp(lambda, halvings);
    const Penalty penalty{size * alpha, size * (1 - alpha)};
    if (halvings == 0) {
      logistic.fit(penalty, error);
    } else if (penalty.lasso > 0 && penalty.lasso < steepest) {
      logistic.fit(penalty, std::max(kPathTolerance * penalty.lasso, error));
    }
  }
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
  save_linear_columns(design, columns, Origin::kCentred, model);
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
