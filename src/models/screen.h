#pragma once

#include <vector>

#include "base/span.h"
#include "models/design.h"
#include "models/vectors.h"

namespace featsemble {

// The size of the loss's derivative by the coefficient of one column in one output.
struct Slope {
  int column;
  int output;
  double size;
};

// Finds the steep coefficients of a model, again and again as its residuals change. It keeps an
// upper bound on each column's slopes, and reads only the columns that could be steep. Columns
// must have a standard deviation of 1.
class Screen {
 public:
  Screen(const Design& design, int outputs);

  // The slopes of at least `least`, by ascending column and output.
  std::vector<Slope> find(const Vectors& residuals, double least);

 private:
  void loosen_bounds(const Vectors& residuals);

  const Design& design_;
  std::vector<double> bounds_;
  Vectors last_residuals_;
  Vectors inverse_shares_;
  Vectors errors_;  // the remainder of one output, without the rows' shares
};

// The largest slope of each of some columns.
std::vector<double> steepest_slopes(const Design& design, Span<const int> columns,
                                    const Vectors& residuals);

}  // namespace featsemble
