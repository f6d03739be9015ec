#include "models/logistic.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/range.h"
#include "base/threads.h"
#include "models/anderson.h"

namespace featsemble {

namespace {

// Unpenalised features that separate the classes leave no optimum to converge to.
constexpr int kMostSweeps = 2000;
constexpr std::size_t kSweepsPerExtrapolation = 5;
constexpr int kMostPassesPerStep = 8;
// Later passes leave out a term whose error was below this share of the largest.
constexpr double kSettled = 0.03;
// An output may gain as many terms at once as it has, and so many more.
constexpr std::size_t kLeastRoom = 50;
constexpr double kUnpenalisedTolerance = 1e-10;

int count_outputs(const Design& design) {
  return design.view().classes() == 2 ? 1 : design.view().classes();
}

double cost(Penalty penalty, double coefficient) {
  return penalty.lasso * std::fabs(coefficient) + penalty.ridge * coefficient * coefficient / 2;
}

double soft_threshold(double value, double threshold) {
  return value - std::clamp(value, -threshold, threshold);
}

// The number which, taken from all the coefficients, leaves the least penalty. The penalty's slope
// is linear between them.
double cheapest_shift(Penalty penalty, std::vector<double>& coefficients) {
  std::sort(coefficients.begin(), coefficients.end());
  const auto count = static_cast<double>(coefficients.size());
  const double mean = std::accumulate(coefficients.begin(), coefficients.end(), 0.0) / count;
  double shift = -std::numeric_limits<double>::infinity();
  for (std::size_t below = 0; below <= coefficients.size(); ++below) {
    const double surplus = 1 - 2 * static_cast<double>(below) / count;
    shift = std::max(shift, mean + surplus * penalty.lasso / penalty.ridge);
    if (below == coefficients.size() || shift <= coefficients[below]) break;
    shift = coefficients[below];
  }
  return shift;
}

// Keeps their order, and all that tie with the last.
void keep_steepest(std::size_t count, std::vector<Slope>& slopes) {
  if (slopes.size() <= count) return;
  const auto is_steeper = [](const Slope& a, const Slope& b) { return a.size > b.size; };
  std::vector<Slope> sorted = slopes;
  const auto last = sorted.begin() + static_cast<std::ptrdiff_t>(count - 1);
  std::nth_element(sorted.begin(), last, sorted.end(), is_steeper);
  const auto is_left_out = [&](const Slope& slope) { return is_steeper(*last, slope); };
  slopes.erase(std::remove_if(slopes.begin(), slopes.end(), is_left_out), slopes.end());
}

bool by_column(const Logistic::Term& a, const Logistic::Term& b) { return a.column < b.column; }

}  // namespace

Logistic::Logistic(const Design& design)
    : design_(design),
      softmax_(design),
      screen_(design, count_outputs(design)),
      outputs_(count_outputs(design)),
      residuals_(count_outputs(design), design.rows()),
      curvatures_(1, design.rows()),
      link_changes_(1, design.rows()) {
  const View& view = design.view();
  std::vector<Term> unpenalised;
  for (int column = 0; column < design.columns(); ++column) {
    if (!view.is_always(design.feature(column))) continue;
    design.hold(column);
    unpenalised.push_back({column, false});
  }
  for (std::size_t label = 0; label < outputs_.size(); ++label) {
    const double odds = 1.0 * view.class_weights()[label] / view.class_weights().back();
    outputs_[label] = {std::log(odds), 0, unpenalised};
  }
  move_to(point());
  resolution_ = 2 * std::max(converge(kUnpenalisedTolerance), kUnpenalisedTolerance);
  for (Output& output : outputs_) {
    output.earlier_intercept = output.intercept;
    for (Term& term : output.terms) term.earlier = term.coefficient;
  }
}

// The strong rule (Tibshirani et al. 2012) guesses which terms are needed; the screen checks.
void Logistic::fit(Penalty penalty, double tolerance) {
  const double ratio = penalty_.lasso > penalty.lasso ? penalty.lasso / penalty_.lasso : 1;
  const double guess = 2 * penalty.lasso - std::max(penalty_.lasso, penalty.lasso);
  const double next_guess = penalty.lasso * std::clamp(2 * ratio - 1, 0.5, 0.9);
  if (penalty_.lasso == 0) steep_ = screen_.find(residuals_, penalty.lasso);
  penalty_ = penalty;
  follow_trend();
  admit(guess);
  do {
    converge(std::max(tolerance, resolution_));
    steep_ = screen_.find(residuals_, next_guess);
  } while (admit(penalty.lasso));
}

// Gives terms to slopes of at least `least` that have none, and says whether there were any. Of
// very many, the lasso admits only the steepest, since those tend to flatten the rest.
bool Logistic::admit(double least) {
  std::vector<Slope> waiting;
  for (const Slope& slope : steep_) {
    const std::vector<Term>& terms = outputs_[slope.output].terms;
    const Term term{slope.column};
    if (slope.size >= least && !std::binary_search(terms.begin(), terms.end(), term, by_column)) {
      waiting.push_back(slope);
    }
  }
  std::size_t room = 0;
  for (const Output& output : outputs_) room += output.terms.size() + kLeastRoom;
  if (penalty_.lasso > 0) keep_steepest(room, waiting);
  std::vector<std::vector<Term>> added(outputs_.size());
  for (const Slope& slope : waiting) {
    design_.hold(slope.column);
    added[slope.output].push_back({slope.column});
  }
  for (std::size_t label = 0; label < outputs_.size(); ++label) {
    std::vector<Term>& terms = outputs_[label].terms;
    const auto middle = terms.insert(terms.end(), added[label].begin(), added[label].end());
    std::inplace_merge(terms.begin(), middle, terms.end(), by_column);
  }
  return !waiting.empty();
}

// Drops the terms at zero, and moves the others as far again as they moved in the last fit.
void Logistic::follow_trend() {
  const auto is_idle = [](const Term& term) { return term.penalised && term.coefficient == 0; };
  std::vector<double> ahead;
  for (Output& output : outputs_) {
    std::vector<Term>& terms = output.terms;
    terms.erase(std::remove_if(terms.begin(), terms.end(), is_idle), terms.end());
    ahead.push_back(2 * output.intercept - output.earlier_intercept);
    output.earlier_intercept = output.intercept;
    for (Term& term : terms) {
      const double next = 2 * term.coefficient - term.earlier;
      ahead.push_back(term.penalised && next * term.coefficient < 0 ? 0 : next);
      term.earlier = term.coefficient;
    }
  }
  move_if_better(ahead);
}

// Returns the error that is left.
double Logistic::converge(double tolerance) {
  const int outputs = static_cast<int>(outputs_.size());
  std::vector<std::vector<double>> history{point()};
  double error = 0;
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    error = 0;
    for (int label = 0; label < outputs; ++label) {
      error = std::max(error, newton_step(label, tolerance));
    }
    softmax_.resum();
    if (error <= tolerance) break;
    if (outputs > 1 && penalty_.ridge > 0) recentre();
    history.push_back(point());
    if (history.size() <= kSweepsPerExtrapolation) continue;
    const std::vector<double> limit = extrapolate_limit(history);
    loss_ = softmax_.loss();
    if (!limit.empty()) move_if_better(limit);
    history.assign(1, point());
  }
  loss_ = softmax_.loss();
  for (int label = 0; label < outputs; ++label) {
    softmax_.differentiate(label, residuals_[label], curvatures_[0]);
  }
  return error;
}

// The loss is the same if all of a column's coefficients move alike, which steps for one class at
// a time would take very long to find.
void Logistic::recentre() {
  std::vector<Term*> terms;
  std::vector<double> coefficients;
  for (const Term& first : outputs_[0].terms) {
    terms.clear();
    coefficients.clear();
    for (Output& output : outputs_) {
      const auto term =
          std::lower_bound(output.terms.begin(), output.terms.end(), first, by_column);
      if (term == output.terms.end() || term->column != first.column) break;
      terms.push_back(&*term);
      coefficients.push_back(term->coefficient);
    }
    if (!first.penalised || terms.size() < outputs_.size()) continue;
    const double shift = cheapest_shift(penalty_, coefficients);
    for (Term* term : terms) term->coefficient -= shift;
  }
}

// Returns how far the slopes of the output were from their optimum, or 0 if too near to be worth a
// step. It uses the first of `residuals_` as working space.
double Logistic::newton_step(int label, double tolerance) {
  check_cancelled();
  const Output& output = outputs_[label];
  softmax_.differentiate(label, residuals_[0], curvatures_[0]);
  const double total_curvature = sum(curvatures_[0], design_.length());
  double total_residual = sum(residuals_[0], design_.length());
  coordinates_.clear();
  for (const Term& term : output.terms) {
    check_cancelled();
    const Moments sums = design_.column(term.column).moments(curvatures_[0]);
    const double centred = sums.second - sums.first * sums.first / total_curvature;
    coordinates_.push_back({sums.first, std::max(centred, 1e-10 * sums.second), term.coefficient});
  }
  const double intercept_error = std::fabs(total_residual);
  const double error = descend(output, total_curvature, total_residual, 0);
  if (std::max(error, intercept_error) < tolerance / 2 && !changes_signs(output)) return 0;
  double left = error;
  for (int pass = 1; pass < kMostPassesPerStep && left > std::max(tolerance, error / 4); ++pass) {
    left = descend(output, total_curvature, total_residual, left * kSettled);
  }
  take_step(label, total_residual / total_curvature);
  return std::max(error, intercept_error);
}

// Would the step take a term into the model, out of it, or through zero?
bool Logistic::changes_signs(const Output& output) const {
  const auto sign = [](double value) { return (value > 0) - (value < 0); };
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    if (sign(coordinates_[i].target) != sign(output.terms[i].coefficient)) return true;
  }
  return false;
}

// One pass of coordinate descent on the quadratic model, over the terms whose last error was at
// least `least`. Returns the largest error it corrected.
double Logistic::descend(const Output& output, double total_curvature, double& total_residual,
                         double least) {
  double error = 0;
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    check_cancelled();
    Coordinate& coordinate = coordinates_[i];
    if (coordinate.error < least) continue;
    const DesignColumn& column = design_.column(output.terms[i].column);
    const Penalty penalty = penalty_of(output.terms[i]);
    const double slope =
        column.dot(residuals_[0]) - coordinate.total / total_curvature * total_residual;
    const double curvature = coordinate.curvature + penalty.ridge;
    const double best =
        soft_threshold(slope + coordinate.curvature * coordinate.target, penalty.lasso) / curvature;
    const double change = best - coordinate.target;
    coordinate.error = curvature * std::fabs(change);
    if (change == 0) continue;
    coordinate.target = best;
    column.add_to(residuals_[0], -change, curvatures_[0]);
    total_residual -= change * coordinate.total;
    error = std::max(error, coordinate.error);
  }
  return error;
}

// `link_change` is what the links gain besides the columns' stored values.
void Logistic::take_step(int label, double link_change) {
  Output& output = outputs_[label];
  double* changes = link_changes_[0];
  std::fill_n(changes, design_.rows(), link_change);
  double intercept_change = link_change;
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    const double change = coordinates_[i].target - output.terms[i].coefficient;
    if (change == 0) continue;
    const DesignColumn& column = design_.column(output.terms[i].column);
    column.add_to(changes, change);
    intercept_change += change * column.center;
  }
  const double share = safe_share(label, changes);
  if (share == 0) return;
  softmax_.move(label, changes, share);
  output.intercept += share * intercept_change;
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    double& coefficient = output.terms[i].coefficient;
    coefficient += share * (coordinates_[i].target - coefficient);
  }
}

// Halves a step until the objective falls. The quadratic model is trusted while no link moves by
// more than 1, since the curvature then changes by a factor of at most e.
double Logistic::safe_share(int label, const double* change) const {
  constexpr double kFurthest = 20;
  const Range range = range_of({change, static_cast<std::size_t>(design_.rows())});
  const double reach = std::max(-range.low, range.high);
  if (!std::isfinite(reach)) return 0;
  double share = reach > kFurthest ? kFurthest / reach : 1;
  while (share * reach > 1) {
    double gain = softmax_.loss_change(label, change, share);
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      const Term& term = outputs_[label].terms[i];
      const double moved = term.coefficient + share * (coordinates_[i].target - term.coefficient);
      gain += cost(penalty_of(term), moved) - cost(penalty_of(term), term.coefficient);
    }
    if (gain <= 0) break;
    share /= 2;
  }
  return share;
}

// Each output's intercept and coefficients, in one vector.
std::vector<double> Logistic::point() const {
  std::vector<double> values;
  for (const Output& output : outputs_) {
    values.push_back(output.intercept);
    for (const Term& term : output.terms) values.push_back(term.coefficient);
  }
  return values;
}

void Logistic::move_to(const std::vector<double>& point) {
  const double* value = point.data();
  for (std::size_t label = 0; label < outputs_.size(); ++label) {
    check_cancelled();
    Output& output = outputs_[label];
    double base = output.intercept = *value++;
    for (Term& term : output.terms) {
      term.coefficient = *value++;
      base -= term.coefficient * design_.column(term.column).center;
    }
    double* links = softmax_.links(static_cast<int>(label));
    std::fill_n(links, design_.length(), base);
    for (const Term& term : output.terms) {
      if (term.coefficient != 0) design_.column(term.column).add_to(links, term.coefficient);
    }
  }
  if (outputs_.size() == 1) std::fill_n(softmax_.links(1), design_.length(), 0.0);
  softmax_.refresh();
  loss_ = softmax_.loss();
}

// `loss_` must be up to date.
void Logistic::move_if_better(const std::vector<double>& point) {
  const std::vector<double> start = this->point();
  const double before = objective();
  move_to(point);
  if (!(objective() <= before)) move_to(start);
}

double Logistic::objective() const {
  double total = loss_;
  for (const Output& output : outputs_) {
    for (const Term& term : output.terms) total += cost(penalty_of(term), term.coefficient);
  }
  return total;
}

}  // namespace featsemble
