#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/span.h"
#include "models/row_major.h"
#include "models/vectors.h"

namespace featsemble {

// A row that something else owns, laid out as in RowMajor.
struct Point {
  const double* dense;
  Span<const RowMajor::Entry> sparse;
  double square;
};

class Points {
 public:
  // Dense parts up to this long are copied column by column, which is quicker for short products.
  static constexpr int kMostPacked = 128;

  Points(const std::vector<Point>& points, int dense_length);

  int count() const { return static_cast<int>(dense_.size()); }
  double square(int point) const { return squares_[0][point]; }

  // For each vector in turn, adds its products with the dense parts of all points to a padded
  // vector from `out` on.
  void add_products(Span<const double* const> vectors, double* out) const;
  // Adds the products of one entry with their sparse parts.
  void add_products(RowMajor::Entry entry, double* out) const;
  // Turns the products with a vector of that `square` length into exp(-gamma * distance^2).
  void to_radial(double gamma, double square, double* products) const;

 private:
  struct Posting {
    int slot;
    int point;
    double value;
  };

  int dense_length_;
  std::vector<const double*> dense_;
  std::vector<Posting> sparse_;  // by ascending slot
  Vectors squares_;
  Vectors strips_;  // of kPadding points, within which column follows column
};

// The kernel matrix of some rows. Each of its rows is computed when first asked for, and is kept
// while there is room, so memory is bounded.
class KernelRows {
 public:
  // A `gamma` of 0 means the linear kernel. `gram` holds the products of all rows, or is empty.
  KernelRows(const RowMajor& rows, const Vectors& gram, Span<const int> members, double gamma);

  int count() const { return points_.count(); }
  double diagonal(int member) const { return gamma_ > 0 ? 1 : points_.square(member); }
  // A padded vector, which outlasts the next call.
  const double* row(int member) { return kept_[member] != nullptr ? kept_[member] : fill(member); }

 private:
  const double* fill(int member);
  void multiply(int row, double* out);

  const RowMajor& rows_;
  const Vectors& gram_;
  Span<const int> members_;
  double gamma_;
  Points points_;
  std::vector<const double*> kept_;
  std::size_t room_;  // in rows, besides two that take turns for those that are not kept
  std::size_t used_ = 0;
  std::size_t passing_ = 0;
  Buffer<double> values_;
};

}  // namespace featsemble
