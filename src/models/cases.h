#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/span.h"
#include "data/table.h"

namespace featsemble {

// The ways in which a model reads a feature. They follow from the model alone, so that a row's
// result depends neither on its storage nor on the other rows.
struct Reading {
  bool whole = false;   // by Cases::column()
  bool listed = false;  // by UnusualCells
};

// Rows to classify, with the features of the view that the model learned from. A cell is a value,
// a code of the table (perhaps one never seen in training), or NaN for a gap.
struct Cases {
  int rows = 0;
  int features = 0;
  const double* const* cells = nullptr;   // by feature; null unless the model reads it whole
  const Column* const* stored = nullptr;  // by feature
  const int* table_rows = nullptr;        // ascending

  Span<const double> column(int feature) const {
    return {cells[feature], static_cast<std::size_t>(rows)};
  }
};

// Calls visit(place of the first, cases) for blocks of some ascending rows, which keep the copies
// small. `columns` are the features' places in the table.
void for_case_blocks(const Table& table, Span<const int> columns, Span<const Reading> readings,
                     Span<const int> rows,
                     const std::function<void(std::size_t, const Cases&)>& visit);

// The cells of some features that are not each one's usual cell, case by case. For sparse columns
// whose usual cell is zero, they take time in proportion to their number.
class UnusualCells {
 public:
  struct Feature {
    int feature;
    double usual;
  };
  struct Cell {
    int index;  // of its feature, among those given
    double value;
  };

  UnusualCells(const Cases& cases, Span<const Feature> features);

  // In the order of the features.
  Span<const Cell> of(int row) const {
    return Span<const Cell>(cells_).slice(starts_[row], starts_[row + 1]);
  }
  double per_case() const {
    return static_cast<double>(cells_.size()) / static_cast<double>(starts_.size() - 2);
  }

 private:
  std::vector<Cell> cells_;
  std::vector<std::size_t> starts_;
};

}  // namespace featsemble
