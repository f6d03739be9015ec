#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include "base/span.h"

namespace featsemble {

// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
inline std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15U;

// Folds a value into a hash. Seeds are hashes of what a piece of work is.
inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return scramble(scramble(hash + kGoldenGamma) + value);
}

inline std::uint64_t mix_number(std::uint64_t hash, double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return mix(hash, bits);
}

inline std::uint64_t mix_text(std::uint64_t hash, const std::string& text) {
  for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
  return mix(hash, text.size());
}

// A random stream that is the same on every platform, which the std:: distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() { return scramble(state_ += kGoldenGamma); }

  // Uniform on [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  // Uniform on 0, ..., bound - 1, to within 2^-32 of each probability.
  int below(int bound) {
    const std::uint64_t draw = bits();
    const auto range = static_cast<std::uint64_t>(bound);
    return static_cast<int>(((draw >> 32) * range + ((draw & 0xffffffffU) * range >> 32)) >> 32);
  }

  // Moves a uniform draw of `count` values, without replacement, to the front.
  template <class T>
  void draw_to_front(Span<T> values, int count) {
    const int size = static_cast<int>(values.size());
    for (int i = 0; i < count; ++i) std::swap(values[i], values[i + below(size - i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace featsemble
