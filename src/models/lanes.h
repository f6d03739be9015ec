#pragma once

#include <cstdint>

#include "base/simd.h"

// Pieces of the kernels of the linear models.

namespace featsemble {

// A sum kept as `Count` partial sums at every vector width, so that it rounds alike at each.
template <int Bytes, int Count>
struct PartialSums {
  static constexpr int kLanes = Bytes / sizeof(double);
  static constexpr int kVectors = Count / kLanes;
  Vector<double, Bytes> parts[kVectors] = {};

  // Folds the upper half of the partial sums onto the lower, until one is left.
  [[gnu::always_inline]] inline double total() const {
    if constexpr (Count == 2) {
      return parts[0][0] + parts[0][1];
    } else if constexpr (kVectors == 1) {
      PartialSums<Bytes / 2, Count> halves;
      std::memcpy(halves.parts, parts, sizeof parts);
      return halves.total();
    } else {
      PartialSums<Bytes, Count / 2> folded;
      FEATSEMBLE_UNROLL
      for (int i = 0; i < kVectors / 2; ++i) folded.parts[i] = parts[i] + parts[i + kVectors / 2];
      return folded.total();
    }
  }
};

// Gives exp(x) as a fraction, to a relative 1e-15, for x from -600 to 600. The denominator is near
// a million.
template <class V>
FEATSEMBLE_KERNEL void exponential_fraction(const V& x, V& numerator, V& denominator) {
  using Bits = Vector<std::uint64_t, sizeof(V)>;
  // Adding this leaves the nearest whole number in the lowest bits.
  constexpr double kRounder = 0x1.8p52;
  constexpr double kLog2High = 0x1.62e42feep-1;
  constexpr double kLog2Low = 0x1.a39ef35793c76p-33;
  const V shifted = x * 0x1.71547652b82fep0 + kRounder;
  const V power = shifted - kRounder;
  const V rest = x - power * kLog2High - power * kLog2Low;
  // The Pade approximant of order 6.
  const V square = rest * rest;
  const V even = 665280 + square * (75600 + square * (840 + square));
  const V odd = rest * (332640 + square * (10080 + square * 42));
  numerator = reinterpret_cast<V>(reinterpret_cast<Bits>(even + odd) +
                                  (reinterpret_cast<Bits>(shifted) << 52));
  denominator = even - odd;
}

// Replaces each x by exp(x), having clamped it to [-300, 300].
template <class V>
FEATSEMBLE_KERNEL void exponentiate(V& x) {
  constexpr double kLimit = 300;
  x = x < -kLimit ? -kLimit - V{} : x;
  x = x > kLimit ? kLimit - V{} : x;
  V numerator, denominator;
  exponential_fraction(x, numerator, denominator);
  x = numerator / denominator;
}

}  // namespace featsemble
