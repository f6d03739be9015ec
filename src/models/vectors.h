#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/buffer.h"
#include "base/span.h"

// Arithmetic on dense vectors. Every `length` is a multiple of kPadding.

namespace featsemble {

constexpr int kPadding = 16;

constexpr int padded(int length) { return (length + kPadding - 1) / kPadding * kPadding; }

// Some vectors of one padded length, which start as zeros.
class Vectors {
 public:
  Vectors() = default;
  Vectors(int count, int length)
      : count_(count), length_(padded(length)), values_(static_cast<std::size_t>(count) * length_) {
    clear();
  }

  int count() const { return count_; }
  int length() const { return length_; }
  double* operator[](std::size_t index) { return values_.data() + index * length_; }
  const double* operator[](std::size_t index) const { return values_.data() + index * length_; }
  void clear() { std::fill((*this)[0], (*this)[count_], 0.0); }

 private:
  int count_ = 0;
  int length_ = 0;
  Buffer<double> values_;
};

// Where each of the vectors begins.
std::vector<const double*> starts_of(const Vectors& vectors);

struct Moments {
  double first = 0;   // the sum of weight * x
  double second = 0;  // the sum of weight * x^2
};

double sum(const double* x, int length);
double dot(const double* x, const double* y, int length);
Moments moments(const double* x, const double* weights, int length);

// out += factor * x
void add_multiple(double* out, double factor, const double* x, int length);
// out += factor * x * y
void add_product(double* out, double factor, const double* x, const double* y, int length);

// Adds factor * (first[i] . second[j]) to out[i * stride + j], for all i and j.
void add_dots(Span<const double* const> first, Span<const double* const> second, int length,
              double factor, double* out, std::size_t stride);

}  // namespace featsemble
