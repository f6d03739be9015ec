#pragma once

#include <vector>

#include "base/span.h"
#include "models/kernel.h"
#include "models/row_major.h"
#include "models/vectors.h"

namespace featsemble {

// A support vector machine for two classes, which minimises
// |w|^2 / 2 + sum of cost_i * max(0, 1 - sign_i * (w . x_i + intercept)).
//
// It runs coordinate descent on the dual (Hsieh et al. 2008). The intercept has no penalty, so the
// duals must sum to zero, which the method of multipliers brings about. Each fit starts from the
// last, whatever the columns were then.
class Svm {
 public:
  // `signs` are 1 or -1. A row of cost 0 is left out.
  Svm(std::vector<double> signs, std::vector<double> costs);

  // Each fits until no margin is further than `tolerance` from what the optimum asks of it. The
  // tolerance shrinks with w where a low cost keeps that small. The first takes the rows' products,
  // and the last just some of the rows.
  void fit(const Vectors& gram, double tolerance);
  void fit(const RowMajor& rows, double tolerance);
  void fit(const RowMajor& rows, Span<const int> members, double tolerance);
  // This one starts afresh, and goes by pairs of duals, which needs few rows of the kernel.
  void fit(KernelRows& kernel, double tolerance);

  // w is the sum of dual_i * x_i.
  const std::vector<double>& duals() const { return duals_; }
  // It goes with the stored values, in which sparse columns are not centred.
  double intercept() const { return intercept_; }
  // Is w . x the same for all rows, as far as the tolerance can tell? Then w is noise about zero.
  // Only coordinate descent tells.
  bool is_flat() const { return is_flat_; }

 private:
  template <class Space>
  class Descent;

  double reach(double mean_square) const;

  std::vector<double> signs_;
  std::vector<double> costs_;
  std::vector<double> duals_;
  double lesser_cost_ = 0;  // the total of one side
  double intercept_ = 0;
  bool is_flat_ = true;
};

}  // namespace featsemble
