#include "base/xlogx.h"

namespace featsemble {

XLogX::XLogX(int total) : values_(total + std::size_t{1}, 0), steps_(total) {
  // The finest unit at which a few of the largest values still add up within 63 bits.
  unit_ = std::ldexp(1.0, 59 - std::ilogb((total + 2.0) * std::log2(total + 2.0)));

  // A sieve: values_ first holds logarithms, and a number still at zero is prime.
  for (std::int64_t prime = 2; prime <= total; ++prime) {
    if (values_[prime] != 0) continue;
    const Sum logarithm = std::llround(std::log2(static_cast<double>(prime)) * unit_);
    for (std::int64_t power = prime; power <= total; power *= prime) {
      for (std::int64_t count = power; count <= total; count += power) values_[count] += logarithm;
    }
  }
  for (int count = 1; count <= total; ++count) {
    values_[count] *= count;
    steps_[count - 1] = values_[count] - values_[count - 1];
  }
}

}  // namespace featsemble
