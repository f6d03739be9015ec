#include "data/class_squares.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/simd.h"

namespace featsemble {

namespace {

// The number of partial sums, whatever the width of the vectors.
constexpr int kParts = 8;

struct Laid {
  const double* values;
  const double* weights;
  Span<const int> ends;
  double scale;
  double origin;
};

template <class Parts>
FEATSEMBLE_KERNEL double add_parts(const Parts& vectors) {
  double parts[kParts];
  store(parts, vectors);
  return ((parts[0] + parts[4]) + (parts[2] + parts[6])) +
         ((parts[1] + parts[5]) + (parts[3] + parts[7]));
}

// Writes each class's known weight and mean, and returns the squares within classes.
struct SumWithin {
  // Calls add(part, weights, values) along a stretch. A gap has the weight and value 0.
  template <int Bytes, class Add>
  FEATSEMBLE_KERNEL void visit(const Laid& laid, int begin, int end, Add add) {
    using V = Vector<double, Bytes>;
    constexpr int kLanes = Bytes / sizeof(double);
    for (int i = begin; i < end; i += kParts) {
      FEATSEMBLE_UNROLL
      for (int part = 0; part < kParts / kLanes; ++part) {
        V value;
        V weight;
        load(value, laid.values + i + part * kLanes);
        load(weight, laid.weights + i + part * kLanes);
        weight = value * 0 == 0 ? weight : V{};
        value = value * 0 == 0 ? value * laid.scale - laid.origin : V{};
        add(part, weight, value);
      }
    }
  }

  template <int Bytes>
  FEATSEMBLE_KERNEL double run(const Laid* laid, int* known, double* means) {
    using V = Vector<double, Bytes>;
    constexpr int kVectors = kParts * sizeof(double) / Bytes;
    V squares[kVectors] = {};
    int begin = 0;
    for (const int end : laid->ends) {
      V totals[kVectors] = {};
      V sums[kVectors] = {};
      visit<Bytes>(
          *laid, begin,
          end, [&](int part, const V& weight, const V& value) __attribute__((always_inline)) {
            totals[part] += weight;
            sums[part] += weight * value;
          });
      const double total = add_parts(totals);
      const double mean = total > 0 ? add_parts(sums) / total : 0;
      visit<Bytes>(
          *laid, begin,
          end, [&](int part, const V& weight, const V& value) __attribute__((always_inline)) {
            squares[part] += weight * (value - mean) * (value - mean);
          });
      *known++ = static_cast<int>(total);
      *means++ = mean;
      begin = end;
    }
    return add_parts(squares);
  }
};

}  // namespace

bool ClassSquares::suits(const View& view) { return view.rows() >= kParts * view.classes(); }

ClassSquares::Layout::Layout(const View& view) {
  std::vector<int> next;
  for (const int count : view.class_rows()) {
    next.push_back(ends.empty() ? 0 : ends.back());
    ends.push_back(next.back() + (count + kParts - 1) / kParts * kParts);
  }
  rows.resize(ends.back(), 0);
  weights.resize(ends.back(), 0);
  for (int row = 0; row < view.rows(); ++row) {
    const int place = next[view.labels()[row]]++;
    rows[place] = row;
    weights[place] = view.weights()[row];
  }
}

ClassSquares::ClassSquares(const View& view)
    : layout_(view.shared<Layout>("class layout", [&] { return Layout(view); })),
      values_(layout_.rows.size()),
      means_(view.classes()) {}

int ClassSquares::take(Span<const double> values) {
  double* out = values_.data();
  const int* rows = layout_.rows.data();
  for (std::size_t i = 0; i < layout_.rows.size(); i += kParts) {
    FEATSEMBLE_UNROLL
    for (int part = 0; part < kParts; ++part) out[i + part] = values[rows[i + part]];
  }
  return count_nonzero(values);
}

Squares ClassSquares::sum(double scale, std::vector<int>& known) {
  // Measured from one of its own values, a constant feature is exactly zero.
  const double* end = values_.data() + layout_.rows.size();
  const double* origin = values_.data();
  while (origin != end && std::isnan(*origin)) ++origin;
  const Laid laid{values_.data(), layout_.weights.data(), layout_.ends, scale,
                  origin == end ? 0 : *origin * scale};
  known.resize(layout_.ends.size());
  const double within = dispatch<SumWithin>(&laid, known.data(), means_.data());
  return {squares_between(known, means_.data()), within};
}

double squares_between(Span<const int> weights, const double* means) {
  double sum = 0;
  double total = 0;
  for (std::size_t label = 0; label < weights.size(); ++label) {
    sum += weights[label] * means[label];
    total += weights[label];
  }
  const double mean = total > 0 ? sum / total : 0;
  double squares = 0;
  for (std::size_t label = 0; label < weights.size(); ++label) {
    squares += weights[label] * (means[label] - mean) * (means[label] - mean);
  }
  return squares;
}

}  // namespace featsemble
