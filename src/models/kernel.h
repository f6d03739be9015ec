#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/span.h"
#include "models/row_major.h"
#include "models/vectors.h"

namespace featsemble {

// Some rows that others own, laid out as in RowMajor.
class Points {
 public:
  explicit Points(int dense_length) : dense_length_(dense_length) {}
  void add(const double* dense, Span<const RowMajor::Entry> sparse, double square);

  int count() const { return static_cast<int>(dense_.size()); }
  double square(int point) const { return squares_[point]; }

  // Adds the products of the i-th vector with all points to the padded vector at `out`, i-th in turn.
  void add_products(Span<const double* const> vectors, double* out) const;
  // Turns the products with a vector of that `square` length into exp(-gamma * distance^2).
  void to_radial(double gamma, double square, double* products) const;

 private:
  int dense_length_;
  std::vector<const double*> dense_;
  std::vector<Span<const RowMajor::Entry>> sparse_;
  std::vector<double> squares_;  // padded
  bool any_sparse_ = false;
};

// The kernel matrix of some rows. Each of its rows is computed when first asked for, and is kept
// while there is room, so memory is bounded.
class KernelRows {
 public:
  // A `gamma` of 0 means the linear kernel. `gram` holds the products of all rows, or is empty.
  KernelRows(const RowMajor& rows, const Vectors& gram, Span<const int> members, double gamma);

  int count() const { return points_.count(); }
  double diagonal(int member) const { return gamma_ > 0 ? 1 : points_.square(member); }
  // A padded vector, which lasts until the next call.
  const double* row(int member) { return kept_[member] != nullptr ? kept_[member] : fill(member); }

 private:
  const double* fill(int member);
  void multiply(int row, double* out);

  const RowMajor& rows_;
  const Vectors& gram_;
  Span<const int> members_;
  double gamma_;
  Points points_;
  Vectors own_;  // zero between calls
  std::vector<const double*> kept_;
  std::size_t room_;  // in rows, besides one for those that are not kept
  std::size_t used_ = 0;
  Buffer<double> values_;
};

}  // namespace featsemble
