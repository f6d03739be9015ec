#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace featsemble {

// c log2(c) for counts up to a total, in fixed point. Sums of these are exact in any order. The
// logarithm of a product is made the sum of its factors' logarithms, so entropies that are equal on
// paper are equal here, and independence gives exactly zero information.
class XLogX {
 public:
  using Sum = std::int64_t;

  explicit XLogX(int total);

  Sum operator[](int count) const { return values_[count]; }
  const Sum* values() const { return values_.data(); }
  // steps()[c] is (*this)[c + 1] - (*this)[c].
  const Sum* steps() const { return steps_.data(); }

  Sum sum(const std::vector<int>& counts) const {
    Sum total = 0;
    for (const int count : counts) total += values_[count];
    return total;
  }

  // For counts that may be fractions.
  Sum of(double count) const {
    const auto whole = static_cast<int>(count);
    return whole == count ? values_[whole] : static_cast<Sum>(count * std::log2(count) * unit_);
  }

  // A sum over `total` rows as bits per row.
  double bits(Sum sum, double total) const { return static_cast<double>(sum) / (unit_ * total); }

 private:
  double unit_;
  std::vector<Sum> values_;
  std::vector<Sum> steps_;
};

}  // namespace featsemble
