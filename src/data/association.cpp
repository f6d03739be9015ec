#include "data/association.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace featsemble {

namespace {

// Sums are kept in several banks, so that an addition need not wait for the one before.
constexpr std::size_t kBanks = 4;

// (between / its degrees of freedom) / (within / its degrees of freedom), where a part below the
// share `negligible` of the whole is rounding error.
double f_ratio(double between, double between_df, double within, double within_df,
               double negligible) {
  const double noise = negligible * (between + within);
  if (between_df <= 0 || within_df <= 0 || between <= noise) return 0;
  if (within <= noise) return std::numeric_limits<double>::infinity();
  return (between / between_df) / (within / within_df);
}

// Or else the values must be scaled.
bool is_in_range(const Squares& squares) {
  const double total = squares.between + squares.within;
  return total > 1e-200 && total < 1e200;
}

}  // namespace

const std::vector<Association>& associations(const View& view, Discretizer discretizer) {
  return view.shared<std::vector<Association>>("associations " + discretizer.key(), [&] {
    const Cuts& cuts = cut_points(view, discretizer);
    std::vector<Association> result(view.features());
    view.for_feature_blocks([&](int begin, int end) {
      LevelReader reader(view, cuts);
      LevelCounts counts(view);
      for (int feature = begin; feature < end; ++feature) {
        constexpr int kAhead = 8;
        if (feature + kAhead < end && !cuts[feature + kAhead].empty()) {
          view.column(feature + kAhead).prefetch();
        }
        const Levels levels = reader.read(feature);
        if (levels.count == 1) continue;
        counts.count(feature, levels);
        result[feature] = {counts.information(), counts.spread_table().chi_squared()};
      }
    });
    return result;
  });
}

Anova::Anova(const View& view) : view_(view), reader_(view), counts_(view) {
  if (ClassSquares::suits(view)) dense_.emplace(view);
}

// The two ways of summing round differently, so the values choose between them, not their storage.
double Anova::f(int feature) {
  const auto is_dense = [&](int nonzero) { return nonzero > view_.rows() / 4; };
  if (dense_ && !view_.nominal(feature) && is_dense(view_.column(feature).nonzero) &&
      is_dense(dense_->take(reader_.read_dense(feature)))) {
    return dense_f(feature);
  }
  const Cells cells = reader_.read(feature);
  if (cells.values.empty()) return 0;
  return view_.nominal(feature) ? nominal_f(feature, cells) : listed_f(cells);
}

double Anova::dense_f(int feature) {
  const Squares squares = dense_->sum(1, known_);
  if (is_in_range(squares)) return f_from(squares);
  const Cells cells = reader_.read(feature);
  return cells.values.empty() ? 0 : f_from(dense_->sum(cells.range().unit_scale(), known_));
}

double Anova::listed_f(const Cells& cells) {
  const std::vector<int>& labels = view_.labels();
  const std::vector<int>& weights = view_.weights();
  known_ = view_.class_weights();
  for (const int row : cells.gaps) known_[labels[row]] -= weights[row];
  if (cells.zeros > 0) {
    zeros_ = known_;
    for (const int row : cells.rows) zeros_[labels[row]] -= weights[row];
  }
  const Squares squares = sum_squares(cells, 1);
  return f_from(is_in_range(squares) ? squares : sum_squares(cells, cells.range().unit_scale()));
}

double Anova::f_from(const Squares& squares) const {
  const int rows = std::accumulate(known_.begin(), known_.end(), 0);
  const auto classes =
      static_cast<int>(view_.classes() - std::count(known_.begin(), known_.end(), 0));
  return f_ratio(squares.between, classes - 1, squares.within, rows - classes, 1e-20);
}

Squares Anova::sum_squares(const Cells& cells, double scale) {
  const int* labels = view_.labels().data();
  const int* weights = view_.weights().data();
  const std::size_t classes = known_.size();
  const std::size_t count = cells.values.size();
  // Measured from one of its own values, a constant feature is exactly zero.
  const double origin = cells.zeros > 0 ? 0 : cells.values[0] * scale;

  sums_.assign(kBanks * classes, 0);
  double* sums = sums_.data();
  for (std::size_t i = 0; i < count; ++i) {
    const int row = cells.rows[i];
    sums[labels[row] * kBanks + i % kBanks] += weights[row] * (cells.values[i] * scale - origin);
  }
  double* means = sums;
  for (std::size_t label = 0; label < classes; ++label) {
    const double class_sum =
        std::accumulate(sums + label * kBanks, sums + (label + 1) * kBanks, 0.0);
    means[label] = known_[label] > 0 ? class_sum / known_[label] : 0;
  }

  Squares squares{squares_between(known_, means), 0};
  for (std::size_t i = 0; i < count; ++i) {
    const int row = cells.rows[i];
    const double residual = cells.values[i] * scale - origin - means[labels[row]];
    squares.within += weights[row] * residual * residual;
  }
  for (std::size_t label = 0; cells.zeros > 0 && label < classes; ++label) {
    squares.within += zeros_[label] * means[label] * means[label];
  }
  return squares;
}

// Pillai's trace for indicator columns is chi-squared over the number of rows.
double Anova::nominal_f(int feature, const Cells& cells) {
  counts_.count_nominal(feature, cells);
  Contingency& table = counts_.table();
  const double chi_squared = table.chi_squared();
  const double trace = chi_squared / table.total();
  const double columns = cells.levels - 1;
  const double contrasts = table.second_levels_seen() - 1;
  const double most = std::min(columns, contrasts);
  const double residual_df = table.total() - contrasts - 1;
  return f_ratio(trace, columns * contrasts, most - trace, most * (residual_df - columns + most),
                 1e-13);
}

std::vector<double> anova_f(const View& view, const std::vector<int>& features) {
  std::vector<double> result(features.size());
  parallel_blocks(static_cast<int>(features.size()), view.table().columns_per_block(),
                  [&](int begin, int end) {
                    Anova anova(view);
                    for (int i = begin; i < end; ++i) result[i] = anova.f(features[i]);
                  });
  return result;
}

}  // namespace featsemble
