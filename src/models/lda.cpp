// The linear discriminant. Class k has the weights w = C^-1 m and the intercept
// log prior - w . m / 2, where m is its mean and C = (1 - s) S + s v I is the pooled covariance S,
// shrunk by s towards its mean variance v. The model is a linear rule with an output for each
// class.

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "models/cholesky.h"
#include "models/classifier.h"
#include "models/linear_rule.h"
#include "models/row_major.h"

namespace featsemble {

namespace {

constexpr int kLargestMatrix = 15000;
// Columns have a variance of 1. One is collinear if the class and earlier columns leave less of it
// than this.
constexpr double kLeastPivot = 1e-8;
constexpr double kLeastShrinkage = 1e-6;
constexpr double kLeastVariance = 1e-3;

double degrees_of_freedom(const View& view) {
  return std::max(view.total_weight() - view.classes(), 1);
}

// For each class, the mean of each column.
Vectors class_means(const Design& design) {
  const View& view = design.view();
  Vectors means(view.classes(), design.columns());
  parallel_blocks(design.columns(), 8 + (1 << 16) / view.rows(), [&](int begin, int end) {
    std::vector<double> totals;
    for (int index = begin; index < end; ++index) {
      const DesignColumn& column = design.column(index);
      totals.assign(view.classes(), 0);
      for (int i = 0; i < std::min(column.stored, view.rows()); ++i) {
        const int row = column.dense() ? i : column.rows[i];
        totals[view.labels()[row]] += view.weights()[row] * column.values[i];
      }
      for (int label = 0; label < view.classes(); ++label) {
        means[label][index] = totals[label] / view.class_weights()[label] - column.center;
      }
    }
  });
  return means;
}

// Takes from a number for each row the mean of its class.
void centre_in_classes(const View& view, double* values) {
  std::vector<double> means(view.classes(), 0);
  for (int row = 0; row < view.rows(); ++row) {
    means[view.labels()[row]] += view.weights()[row] * values[row];
  }
  for (int label = 0; label < view.classes(); ++label) means[label] /= view.class_weights()[label];
  for (int row = 0; row < view.rows(); ++row) values[row] -= means[view.labels()[row]];
}

// The lower triangle of S.
Vectors pooled_covariance(const Design& design, const Vectors& means) {
  const View& view = design.view();
  const std::vector<int> columns = every_column(design);
  const double share = 1 / degrees_of_freedom(view);
  Vectors covariance(design.columns(), design.columns());
  // A block is a second copy of its columns, which on tall data must be a small share of all.
  const int few = std::max(design.columns() / 16, (1 << 20) / view.rows());
  parallel_blocks(design.columns(), std::clamp<int>(few, 1, kPadding), [&](int begin, int end) {
    Vectors deviations(end - begin, view.rows());
    for (int i = begin; i < end; ++i) {
      double* values = deviations[i - begin];
      design.column(i).add_to(values, 1);
      for (int row = 0; row < view.rows(); ++row) {
        const double mean = means[view.labels()[row]][i] + design.column(i).center;
        values[row] = (values[row] - mean) * (share * view.weights()[row]);
      }
    }
    const std::vector<double> products =
        design.products(Span<const int>(columns).slice(0, end), deviations);
    for (int i = begin; i < end; ++i) {
      for (int j = 0; j <= i; ++j) covariance[i][j] = products[j * (end - begin) + i - begin];
    }
  });
  return covariance;
}

// The oracle approximating shrinkage of Chen et al. (2010, equation 23), if rows are few. `matrix`
// is the lower triangle of any matrix with the non-zero eigenvalues of S.
double choose_shrinkage(const Design& design, const Vectors& matrix, double trace) {
  const double n = design.rows() - design.view().classes();
  const double p = design.columns();
  if (2 * p <= n) return 0;
  double squares = 0;
  for (int i = 0; i < matrix.count(); ++i) {
    for (int j = 0; j < i; ++j) squares += 2 * matrix[i][j] * matrix[i][j];
    squares += matrix[i][i] * matrix[i][i];
  }
  const double above = (1 - 2 / p) * squares + trace * trace;
  const double below = (n + 1 - 2 / p) * (squares - trace * trace / p);
  return below > above ? above / below : 1;
}

// The Cholesky factor of kept * matrix + ridge * I.
struct Shrunk {
  Vectors factor;
  double kept = 1;
  double ridge = 0;
};

Shrunk shrink(const Design& design, const Spec& spec, const Vectors& matrix, double least) {
  double trace = 0;
  for (int i = 0; i < matrix.count(); ++i) trace += matrix[i][i];
  const double variance = std::max(trace / std::max(design.columns(), 1), kLeastVariance);
  double shrinkage =
      std::max(least, spec.has("shrinkage") ? spec.number("shrinkage")
                                            : choose_shrinkage(design, matrix, trace));
  Shrunk shrunk{Vectors(matrix.count(), matrix.count())};
  while (true) {
    shrunk.kept = 1 - shrinkage;
    shrunk.ridge = shrinkage * variance;
    for (int i = 0; i < matrix.count(); ++i) {
      add_multiple(shrunk.factor[i], shrunk.kept, matrix[i], padded(i + 1));
      shrunk.factor[i][i] += shrunk.ridge;
    }
    const double least_pivot = shrinkage < kLeastShrinkage ? kLeastPivot : shrunk.ridge / 2;
    if (factorise(shrunk.factor, least_pivot) || shrinkage == 1) return shrunk;
    shrinkage = shrinkage < kLeastShrinkage ? kLeastShrinkage : std::min(10 * shrinkage, 1.0);
    shrunk.factor.clear();
  }
}

Vectors weigh_by_columns(const Design& design, const Spec& spec, const Vectors& means) {
  const Shrunk shrunk = shrink(design, spec, pooled_covariance(design, means), 0);
  Vectors weights(means.count(), design.columns());
  std::copy(means[0], means[means.count()], weights[0]);
  solve_factorised(shrunk.factor, weights);
  return weights;
}

// Turns X v into Z v. Z is the rows X less their class means, times `roots`, so that S = Z' Z.
void to_deviations(const View& view, const std::vector<double>& roots, double* values) {
  centre_in_classes(view, values);
  for (int row = 0; row < view.rows(); ++row) values[row] *= roots[row];
}

// Turns X X' into Z Z'.
void to_deviations(const View& view, const std::vector<double>& roots, Vectors& gram) {
  const auto convert_rows = [&](int begin, int end) {
    for (int row = begin; row < end; ++row) to_deviations(view, roots, gram[row]);
  };
  parallel_blocks(view.rows(), 128, convert_rows);
  for (int i = 0; i < view.rows(); ++i) {
    check_cancelled();
    for (int j = 0; j < i; ++j) std::swap(gram[i][j], gram[j][i]);
  }
  parallel_blocks(view.rows(), 128, convert_rows);
}

// By Woodbury's identity, ridge * C^-1 m = m - kept * Z' (kept * Z Z' + ridge * I)^-1 Z m.
Vectors weigh_by_rows(const Design& design, const Spec& spec) {
  const View& view = design.view();
  const int classes = view.classes();
  const std::vector<int> columns = every_column(design);
  std::vector<double> roots(view.rows());
  // A class's mean is X' times its mixture.
  Vectors mixtures(classes, view.rows());
  for (int row = 0; row < view.rows(); ++row) {
    const int own = view.labels()[row];
    roots[row] = std::sqrt(view.weights()[row] / degrees_of_freedom(view));
    for (int label = 0; label < classes; ++label) mixtures[label][row] = -design.shares()[row];
    mixtures[own][row] += 1.0 * view.weights()[row] / view.class_weights()[own];
  }
  Vectors gram(view.rows(), view.rows());
  add_to_gram(design, columns, 1, gram);
  Vectors solutions(classes, view.rows());
  const std::vector<const double*> rows = starts_of(gram);
  parallel_for(classes, [&](std::size_t label) {
    const double* mixture = mixtures[label];
    add_dots(rows, {&mixture, 1}, gram.length(), 1, solutions[label], 1);
    to_deviations(view, roots, solutions[label]);
  });
  to_deviations(view, roots, gram);
  const Shrunk shrunk = shrink(design, spec, gram, kLeastShrinkage);
  solve_factorised(shrunk.factor, solutions);
  for (int label = 0; label < classes; ++label) {
    double* solution = solutions[label];
    for (int row = 0; row < view.rows(); ++row) solution[row] /= roots[row];
    centre_in_classes(view, solution);
    for (int row = 0; row < view.rows(); ++row) {
      mixtures[label][row] -= shrunk.kept * roots[row] * roots[row] * solution[row];
    }
  }
  const std::vector<double> products = design.products(columns, mixtures);
  Vectors weights(classes, design.columns());
  for (std::size_t i = 0; i < products.size(); ++i) {
    weights[i % classes][i / classes] = products[i] / shrunk.ridge;
  }
  return weights;
}

}  // namespace

Model fit_lda(Lesson lesson) {
  const View& view = lesson.view;
  const Design design(view, Design::Spread::kDeviation);
  if (std::min(design.rows(), design.columns()) > kLargestMatrix) {
    throw InputError(
        "`clf_lda()` takes at most 15,000 rows or at most 15,000 columns, counting each level of a "
        "factor. Select fewer features first, or use `clf_logistic()`.");
  }
  const Vectors means = class_means(design);
  const Vectors weights = design.columns() <= design.rows()
                              ? weigh_by_columns(design, lesson.spec, means)
                              : weigh_by_rows(design, lesson.spec);
  Model model;
  const std::vector<int> columns = every_column(design);
  save_linear_columns(design, columns, Origin::kCentred, model);
  std::vector<double>& saved = model["weights"];
  for (int label = 0; label < view.classes(); ++label) {
    saved.insert(saved.end(), weights[label], weights[label] + design.columns());
    model["intercepts"].push_back(std::log(view.class_weights()[label]) -
                                  dot(weights[label], means[label], means.length()) / 2);
  }
  return model;
}

void predict_lda(const Model& model, const Cases& cases, int classes, double* probabilities) {
  predict_softmax(model, cases, classes, probabilities);
}

}  // namespace featsemble
