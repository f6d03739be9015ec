#include "models/screen.h"

#include <algorithm>
#include <cmath>

#include "base/range.h"

namespace featsemble {

namespace {

// Calls visit(place in `columns`, output, size) for every slope. Batches bound the memory.
template <class Visit>
void for_slopes(const Design& design, Span<const int> columns, const Vectors& residuals,
                Visit visit) {
  const int outputs = residuals.count();
  const std::size_t batch = 64 + (1 << 20) / outputs;
  for (std::size_t begin = 0; begin < columns.size(); begin += batch) {
    const std::size_t end = std::min(columns.size(), begin + batch);
    const std::vector<double> products = design.products(columns.slice(begin, end), residuals);
    const double* product = products.data();
    for (std::size_t i = begin; i < end; ++i) {
      for (int output = 0; output < outputs; ++output) visit(i, output, std::fabs(*product++));
    }
  }
}

}  // namespace

Screen::Screen(const Design& design, int outputs)
    : design_(design),
      bounds_(design.columns(), 0),
      last_residuals_(outputs, design.rows()),
      inverse_shares_(1, design.rows()),
      errors_(1, design.rows()) {
  for (int row = 0; row < design.rows(); ++row) inverse_shares_[0][row] = 1 / design.shares()[row];
}

// The residuals are a multiple of the last ones plus a remainder. By Hoelder's inequality, a slope
// gains from the remainder at most its norm, and at most its peak times the column's mass, which
// is the less for very sparse columns.
void Screen::loosen_bounds(const Vectors& residuals) {
  const int length = design_.length();
  double along = 0;
  double square = 0;
  for (int output = 0; output < residuals.count(); ++output) {
    along += dot(residuals[output], last_residuals_[output], length);
    square += dot(last_residuals_[output], last_residuals_[output], length);
  }
  const double multiple = square > 0 ? std::clamp(along / square, 0.5, 1.0) : 1;
  double norm = 0;
  double peak = 0;
  for (int output = 0; output < residuals.count(); ++output) {
    double* last = last_residuals_[output];
    add_multiple(last, -1 / multiple, residuals[output], length);
    errors_.clear();
    add_product(errors_[0], 1, last, inverse_shares_[0], length);
    const Range range = range_of({errors_[0], static_cast<std::size_t>(length)});
    norm = std::max(norm, std::sqrt(dot(errors_[0], last, length)));
    // The sum covers the column's centre, which is no larger than its mass.
    peak = std::max(peak, std::max(-range.low, range.high) + std::fabs(sum(last, length)));
    std::copy_n(residuals[output], length, last);
  }
  for (int column = 0; column < design_.columns(); ++column) {
    const double gain = std::min(norm, peak * design_.column(column).mass);
    bounds_[column] = multiple * (bounds_[column] + gain);
  }
}

std::vector<Slope> Screen::find(const Vectors& residuals, double least) {
  loosen_bounds(residuals);
  std::vector<int> suspects(bounds_.size() + 1);
  std::size_t count = 0;
  for (int column = 0; column < design_.columns(); ++column) {
    suspects[count] = column;
    count += bounds_[column] >= least;
  }
  suspects.resize(count);
  std::vector<Slope> steep;
  for_slopes(design_, suspects, residuals, [&](std::size_t i, int output, double size) {
    double& bound = bounds_[suspects[i]];
    bound = output == 0 ? size : std::max(bound, size);
    if (size >= least) steep.push_back({suspects[i], output, size});
  });
  return steep;
}

std::vector<double> steepest_slopes(const Design& design, Span<const int> columns,
                                    const Vectors& residuals) {
  std::vector<double> steepest(columns.size(), 0);
  for_slopes(design, columns, residuals,
             [&](std::size_t i, int, double size) { steepest[i] = std::max(steepest[i], size); });
  return steepest;
}

}  // namespace featsemble
