#include "models/anderson.h"

// The matrix is tiny, and Eigen's vector types make GCC print hundreds of warnings.
#define EIGEN_DONT_VECTORIZE

#include <Eigen/Cholesky>
#include <cmath>
#include <cstddef>

namespace featsemble {

std::vector<double> extrapolate_limit(const std::vector<std::vector<double>>& points) {
  const auto steps = static_cast<Eigen::Index>(points.size()) - 1;
  const std::size_t size = points[0].size();
  Eigen::MatrixXd products(steps, steps);
  for (Eigen::Index i = 0; i < steps; ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) {
      double total = 0;
      for (std::size_t k = 0; k < size; ++k) {
        total += (points[i + 1][k] - points[i][k]) * (points[j + 1][k] - points[j][k]);
      }
      products(i, j) = products(j, i) = total;
    }
    // Steps that are nearly in line would make the matrix singular.
    products(i, i) *= 1 + 1e-10;
  }
  const Eigen::VectorXd weights = products.ldlt().solve(Eigen::VectorXd::Ones(steps));
  const double total = weights.sum();
  if (!std::isfinite(total) || total <= 0) return {};
  std::vector<double> limit(size, 0);
  for (Eigen::Index i = 0; i < steps; ++i) {
    for (std::size_t k = 0; k < size; ++k) limit[k] += weights[i] / total * points[i + 1][k];
  }
  return limit;
}

}  // namespace featsemble
