#pragma once

#include "data/cells.h"
#include "data/view.h"

namespace featsemble {

// The mean and sample variance of a numeric feature's known cells times `unit`, a power of two that
// keeps their squares in range. Copies of a row count.
struct Spread {
  double unit = 1;
  double mean = 0;
  double variance = 0;  // exactly 0 for a constant
};

Spread spread_of(const View& view, const Cells& cells);

}  // namespace featsemble
