#include "models/vectors.h"

#include "models/lanes.h"

namespace featsemble {

namespace {

template <bool Multiply>
struct Sum {
  template <int Bytes>
  FEATSEMBLE_KERNEL double run(const double* x, const double* y, int length) {
    PartialSums<Bytes, kPadding> sums;
    for (int i = 0; i < length; i += kPadding) {
      FEATSEMBLE_UNROLL
      for (int part = 0; part < sums.kVectors; ++part) {
        Vector<double, Bytes> a, b;
        load(a, x + i + part * sums.kLanes);
        load(b, y + i + part * sums.kLanes);
        sums.parts[part] += Multiply ? a * b : a;
      }
    }
    return sums.total();
  }
};

struct SumMoments {
  template <int Bytes>
  FEATSEMBLE_KERNEL Moments run(const double* x, const double* weights, int length) {
    PartialSums<Bytes, 8> first, second;
    for (int i = 0; i < length; i += 8) {
      FEATSEMBLE_UNROLL
      for (int part = 0; part < first.kVectors; ++part) {
        Vector<double, Bytes> value, weight;
        load(value, x + i + part * first.kLanes);
        load(weight, weights + i + part * first.kLanes);
        first.parts[part] += weight * value;
        second.parts[part] += weight * value * value;
      }
    }
    return {first.total(), second.total()};
  }
};

template <bool Multiply>
struct Add {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(double* out, double factor, const double* x, const double* y,
                             int length) {
    for (int block = 0; block < length; block += kPadding) {
      FEATSEMBLE_UNROLL
      for (std::size_t i = 0; i < kPadding; i += Bytes / sizeof(double)) {
        Vector<double, Bytes> total, a, b;
        load(total, out + block + i);
        load(a, x + block + i);
        load(b, y + block + i);
        store(out + block + i, total + factor * (Multiply ? a * b : a));
      }
    }
  }
};

struct AddDots {
  template <int Bytes, int Rows, int Columns>
  FEATSEMBLE_KERNEL void tile(const double* const* first, const double* const* second, int length,
                              double factor, double* out, std::size_t stride) {
    using Sums = PartialSums<Bytes, 8>;
    Sums sums[Rows * Columns];
    for (int at = 0; at < length; at += 8) {
      FEATSEMBLE_UNROLL
      for (int part = 0; part < Sums::kVectors; ++part) {
        FEATSEMBLE_UNROLL
        for (int i = 0; i < Rows * Columns; ++i) {
          Vector<double, Bytes> a, b;
          load(a, first[i / Columns] + at + part * Sums::kLanes);
          load(b, second[i % Columns] + at + part * Sums::kLanes);
          sums[i].parts[part] += a * b;
        }
      }
    }
    FEATSEMBLE_UNROLL
    for (int i = 0; i < Rows * Columns; ++i) {
      out[i / Columns * stride + i % Columns] += factor * sums[i].total();
    }
  }

  template <int Bytes, int Rows>
  FEATSEMBLE_KERNEL void band(const double* const* first, Span<const double* const> second,
                              int length, double factor, double* out, std::size_t stride) {
    constexpr int kColumns = Bytes / 16;
    std::size_t j = 0;
    for (; kColumns > 1 && j + kColumns <= second.size(); j += kColumns) {
      tile<Bytes, Rows, kColumns>(first, &second[j], length, factor, out + j, stride);
    }
    for (; j < second.size(); ++j) {
      tile<Bytes, Rows, 1>(first, &second[j], length, factor, out + j, stride);
    }
  }

  // Tiles are as large as the registers allow.
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(Span<const double* const> first, Span<const double* const> second,
                             int length, double factor, double* out, std::size_t stride) {
    constexpr int kRows = Bytes == 64 ? 4 : 3;
    std::size_t i = 0;
    for (; i + kRows <= first.size(); i += kRows) {
      band<Bytes, kRows>(&first[i], second, length, factor, out + i * stride, stride);
    }
    for (; i < first.size(); ++i) {
      band<Bytes, 1>(&first[i], second, length, factor, out + i * stride, stride);
    }
  }
};

}  // namespace

std::vector<const double*> starts_of(const Vectors& vectors) {
  std::vector<const double*> starts(vectors.count());
  for (int index = 0; index < vectors.count(); ++index) starts[index] = vectors[index];
  return starts;
}

double sum(const double* x, int length) { return dispatch<Sum<false>>(x, x, length); }

double dot(const double* x, const double* y, int length) {
  return dispatch<Sum<true>>(x, y, length);
}

Moments moments(const double* x, const double* weights, int length) {
  return dispatch<SumMoments>(x, weights, length);
}

void add_multiple(double* out, double factor, const double* x, int length) {
  dispatch<Add<false>>(out, factor, x, x, length);
}

void add_product(double* out, double factor, const double* x, const double* y, int length) {
  dispatch<Add<true>>(out, factor, x, y, length);
}

void add_dots(Span<const double* const> first, Span<const double* const> second, int length,
              double factor, double* out, std::size_t stride) {
  dispatch<AddDots>(first, second, length, factor, out, stride);
}

}  // namespace featsemble
