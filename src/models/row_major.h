#pragma once

#include <cstddef>
#include <vector>

#include "base/span.h"
#include "models/design.h"
#include "models/vectors.h"

namespace featsemble {

// The stored values of some columns of a design, row by row, for models that learn from one row at
// a time. Each column has a slot in the vectors passed in: the dense ones first, padded, and then
// the sparse ones. Sparse columns are not centred.
class RowMajor {
 public:
  struct Entry {
    int slot;
    double value;
  };

  // With `fill_in`, sparse columns are laid out as dense ones.
  RowMajor(const Design& design, Span<const int> columns, bool fill_in = false);

  int slots() const { return slots_; }
  // The slot of each of the columns.
  const std::vector<int>& column_slots() const { return column_slots_; }
  const Vectors& dense() const { return dense_; }
  Span<const Entry> sparse(int row) const {
    return {entries_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

  double dot(int row, const double* vector) const;
  double square(int row) const;
  // out += factor * row
  void add_to(int row, double* out, double factor) const;

 private:
  void copy_dense(const std::vector<const double*>& columns);

  int slots_ = 0;
  std::vector<int> column_slots_;
  Vectors dense_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_;
};

// Is it quicker to fill in the zeros of these columns? They must be few, or a fifth full.
bool prefers_filling_in(const Design& design, Span<const int> columns);

// Is it quicker to work on the products of rows than on these columns? If so, the products also
// take at most twice the memory of the columns.
bool prefers_gram(const Design& design, Span<const int> columns);

// Adds factor * (row i . row j), over the stored values of some columns, to gram[i][j].
void add_to_gram(const Design& design, Span<const int> columns, double factor, Vectors& gram);

}  // namespace featsemble
