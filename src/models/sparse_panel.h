#pragma once

#include <cstddef>
#include <vector>

#include "models/panel.h"

namespace featsemble {

// Numeric features that are mostly zero, for the same differences between rows as a Panel takes.
// Since |a - b| = |a| + |b| - 2 overlap(a, b), only pairs of non-zero cells need a visit.
class SparsePanel {
 public:
  struct Entry {
    int index;  // a row, or a slot among the panel's features
    double value;
  };

  SparsePanel() = default;
  // `columns` holds the non-zero entries of each of `features`.
  SparsePanel(std::vector<int> features, std::vector<std::vector<Entry>> columns, int rows);

  // Adds the differences, summed over features, between one row and each row.
  void add_distances(int row, double* distances) const;

  // Adds each feature's weighted differences over all the pairs to sums[feature].
  void add_differences(Span<const Neighbourhood> pairs, std::vector<double>& sums) const;

 private:
  std::vector<int> features_;
  std::vector<std::vector<Entry>> columns_;
  std::vector<std::size_t> row_starts_;
  std::vector<Entry> by_row_;
  std::vector<double> row_sums_;  // of magnitudes
};

}  // namespace featsemble
