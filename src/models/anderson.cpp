#include "models/anderson.h"

#include <cmath>
#include <cstddef>
#include <numeric>

namespace featsemble {

namespace {

using Rows = std::vector<std::vector<double>>;

// Solves matrix x = 1 by elimination, which for a positive definite matrix needs no pivoting.
std::vector<double> solve_for_ones(Rows matrix) {
  const std::size_t size = matrix.size();
  std::vector<double> x(size, 1);
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t i = 0; i < size; ++i) {
      if (i == pivot) continue;
      const double ratio = matrix[i][pivot] / matrix[pivot][pivot];
      for (std::size_t j = pivot; j < size; ++j) matrix[i][j] -= ratio * matrix[pivot][j];
      x[i] -= ratio * x[pivot];
    }
  }
  for (std::size_t i = 0; i < size; ++i) x[i] /= matrix[i][i];
  return x;
}

}  // namespace

std::vector<double> extrapolate_limit(const Rows& points) {
  const std::size_t steps = points.size() - 1;
  const std::size_t size = points[0].size();
  Rows products(steps, std::vector<double>(steps));
  for (std::size_t i = 0; i < steps; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      double total = 0;
      for (std::size_t k = 0; k < size; ++k) {
        total += (points[i + 1][k] - points[i][k]) * (points[j + 1][k] - points[j][k]);
      }
      products[i][j] = products[j][i] = total;
    }
    // Steps that are nearly in line would make the matrix singular.
    products[i][i] *= 1 + 1e-10;
  }
  const std::vector<double> weights = solve_for_ones(products);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::isfinite(total) || total <= 0) return {};
  std::vector<double> limit(size, 0);
  for (std::size_t i = 0; i < steps; ++i) {
    for (std::size_t k = 0; k < size; ++k) limit[k] += weights[i] / total * points[i + 1][k];
  }
  return limit;
}

}  // namespace featsemble
