#pragma once

#include <algorithm>
#include <cmath>

#include "base/span.h"

namespace featsemble {

struct Range {
  double low;
  double high;

  // The halves keep these finite when the ends are near the largest double.
  double half_width() const { return high / 2 - low / 2; }
  double at(double share) const {
    const double width = high - low;
    return std::isfinite(width) ? low + share * width : 2 * (low / 2 + share * half_width());
  }

  // A power of two that brings the largest magnitude near 1.
  double unit_scale() const {
    const int exponent = std::ilogb(std::max(-low, high));
    return std::ldexp(1.0, -std::clamp(exponent, -1000, 1000));
  }
};

// A linear map, in steps that cannot overflow.
struct Scaling {
  // Maps a range onto [0, 1], or onto 0 if it has no width.
  static Scaling to_unit(const Range& range) {
    const double unit = range.unit_scale();
    const double origin = range.low * unit;
    return {unit, origin, range.low < range.high ? 1 / (range.high * unit - origin) : 0};
  }

  double place(double value) const { return (value * unit - origin) * factor; }
  double length(double value) const { return value * unit * factor; }

  double unit = 1;
  double origin = 0;
  double factor = 1;
};

// The range of values that hold no NaN. That of no values runs from +Inf down to -Inf.
Range range_of(Span<const double> values);

}  // namespace featsemble
