#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/span.h"
#include "data/view.h"

namespace featsemble {

// Sums of squares between classes and within them.
struct Squares {
  double between = 0;
  double within = 0;
};

// Finds them for features that are given in every row. The rows are put in order of class, so that
// vectors can sum them. Each thread needs its own.
class ClassSquares {
 public:
  // Are the classes large enough to fill the vectors?
  static bool suits(const View& view);

  explicit ClassSquares(const View& view);

  // Takes a feature's values, with NaN for a gap, and returns how many of them are not zero.
  int take(Span<const double> values);

  // Of those values times `scale`. Also writes the weight of each class's known rows.
  Squares sum(double scale, std::vector<int>& known);

 private:
  // Each class is padded with rows of weight 0.
  struct Layout {
    explicit Layout(const View& view);

    std::vector<int> rows;
    std::vector<double> weights;
    std::vector<int> ends;  // by class
  };

  const Layout& layout_;
  Buffer<double> values_;
  std::vector<double> means_;
};

// From each class's weight and mean.
double squares_between(Span<const int> weights, const double* means);

}  // namespace featsemble
