#pragma once

#include <vector>

#include "data/cells.h"
#include "data/view.h"

namespace featsemble {

// The means and sample variances of a numeric feature's known cells, times unit(): a power of two
// that keeps their squares in range. Copies of a row count. It takes one pass, so a class's
// variance is accurate relative to that of the whole feature. Each thread needs its own.
class MomentReader {
 public:
  struct Spread {
    int rows = 0;
    double mean = 0;
    double variance = 0;  // 0 for a constant, or fewer than two rows
  };

  explicit MomentReader(const View& view) : view_(view), by_class_(view.classes()) {}

  void read(const Cells& cells);
  double unit() const { return unit_; }
  const Spread& overall() const { return overall_; }
  const std::vector<Spread>& by_class() const { return by_class_; }

 private:
  struct Sums {
    double values = 0;
    double squares = 0;
  };

  const View& view_;
  double unit_ = 1;
  Spread overall_;
  std::vector<Spread> by_class_;
  std::vector<Sums> sums_;
};

}  // namespace featsemble
