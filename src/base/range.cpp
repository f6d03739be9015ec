#include "base/range.h"

#include <algorithm>
#include <limits>

#include "base/simd.h"

namespace featsemble {

namespace {

struct FindRange {
  template <int Bytes>
  FEATSEMBLE_KERNEL Range run(const double* values, std::size_t count) {
    using Doubles = Vector<double, Bytes>;
    constexpr int kLanes = Bytes / sizeof(double);
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    Doubles low = Doubles{} + kInfinity;
    Doubles high = -low;
    std::size_t i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      Doubles value;
      load(value, values + i);
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
    Range range{kInfinity, -kInfinity};
    for (int lane = 0; lane < kLanes; ++lane) {
      range = {std::min(range.low, low[lane]), std::max(range.high, high[lane])};
    }
    for (; i < count; ++i) {
      range = {std::min(range.low, values[i]), std::max(range.high, values[i])};
    }
    return range;
  }
};

}  // namespace

Range range_of(Span<const double> values) {
  return dispatch<FindRange>(values.data(), values.size());
}

}  // namespace featsemble
