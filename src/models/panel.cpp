#include "models/panel.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "base/simd.h"
#include "base/threads.h"

namespace featsemble {

namespace {

constexpr int kStrip = Panel::kStrip;

// Each of these sets `out` from two cells, given as their first and second numbers.

struct PointDifference {
  static constexpr int kPlanes = 1;
  template <class V>
  FEATSEMBLE_KERNEL void of(V& out, const V& a, const V&, const V& b, const V&) {
    using Bits = Vector<std::int64_t, sizeof(V)>;
    out = reinterpret_cast<V>(reinterpret_cast<Bits>(a - b) & INT64_MAX);
  }
};

// |a - b| = a + b - 2 min(a, b), so a distance takes two instructions a feature, not three.
struct PointOverlap {
  static constexpr int kPlanes = 1;
  template <class V>
  FEATSEMBLE_KERNEL void of(V& out, const V& a, const V&, const V& b, const V&) {
    // Points are not negative, so their bits order as they do. The widest vectors have an integer
    // minimum, which leaves the floating-point units to the additions.
    using Ordered = std::conditional_t<sizeof(V) == 64, Vector<std::int64_t, sizeof(V)>, V>;
    const auto first = reinterpret_cast<Ordered>(a);
    const auto second = reinterpret_cast<Ordered>(b);
    out = reinterpret_cast<V>(first < second ? first : second);
  }
};

struct IntervalDifference {
  static constexpr int kPlanes = 2;
  template <class V>
  FEATSEMBLE_KERNEL void of(V& out, const V& a_low, const V& a_high, const V& b_low,
                            const V& b_high) {
    const V up = a_high - b_low;
    const V down = b_high - a_low;
    out = up > down ? up : down;
  }
};

struct LevelDifference {
  static constexpr int kPlanes = 2;
  template <class V>
  FEATSEMBLE_KERNEL void of(V& out, const V& a, const V& a_cap, const V& b, const V& b_cap) {
    const V cap = a_cap < b_cap ? a_cap : b_cap;
    out = a == b ? V{} : cap;
  }
};

// Adds the terms of `features` features to a tile, for each pair of a row from each of two strips.
// Each pair has a lane to itself, in as many rows at once as there are registers for.
template <class Term>
struct SumOverFeatures {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(const double* first, const double* second, int features,
                             double* tile) {
    using V = Vector<double, Bytes>;
    constexpr int kLanes = Bytes / sizeof(double);
    constexpr int kRows = Bytes == 64 ? 8 : 4;
    constexpr int kStride = Term::kPlanes * kStrip;
    constexpr int kSecond = kStride - kStrip;
    for (int row = 0; row < kStrip; row += kRows) {
      for (int column = 0; column < kStrip; column += 2 * kLanes) {
        V sums[kRows][2];
        double* corner = tile + row * kStrip + column;
        FEATSEMBLE_UNROLL
        for (int i = 0; i < 2 * kRows; ++i) {
          load(sums[i / 2][i % 2], corner + i / 2 * kStrip + i % 2 * kLanes);
        }
        const double* a = first + row;
        const double* b = second + column;
        for (int feature = 0; feature < features; ++feature, a += kStride, b += kStride) {
          V others[4];
          FEATSEMBLE_UNROLL
          for (int i = 0; i < 4; ++i) load(others[i], b + i / 2 * kLanes + i % 2 * kSecond);
          FEATSEMBLE_UNROLL
          for (int i = 0; i < 2 * kRows; ++i) {
            V term;
            Term::of(term, a[i / 2] - V{}, a[i / 2 + kSecond] - V{}, others[i % 2 * 2],
                     others[i % 2 * 2 + 1]);
            sums[i / 2][i % 2] += term;
          }
        }
        FEATSEMBLE_UNROLL
        for (int i = 0; i < 2 * kRows; ++i) {
          store(corner + i / 2 * kStrip + i % 2 * kLanes, sums[i / 2][i % 2]);
        }
      }
    }
  }
};

// How many features SumOverPairs takes at once.
constexpr int kChunk = 32;

// Adds the weighted terms of one row's pairs to the sums of a chunk of features, which is laid out
// row by row. Each feature has a lane to itself.
template <class Term>
struct SumOverPairs {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(const double* chunk, const Neighbourhood* pairs, double* sums) {
    using V = Vector<double, Bytes>;
    constexpr int kLanes = Bytes / sizeof(double);
    constexpr int kVectors = 4;
    constexpr std::size_t kStride = Term::kPlanes * kChunk;
    constexpr int kSecond = kStride - kChunk;
    for (int offset = 0; offset < kChunk; offset += kVectors * kLanes) {
      V own[kVectors][2];
      V totals[kVectors] = {};
      FEATSEMBLE_UNROLL
      for (int i = 0; i < 2 * kVectors; ++i) {
        load(own[i / 2][i % 2],
             chunk + pairs->row * kStride + offset + i / 2 * kLanes + i % 2 * kSecond);
      }
      for (const Neighbour& neighbour : pairs->neighbours) {
        const double* cells = chunk + neighbour.row * kStride + offset;
        FEATSEMBLE_UNROLL
        for (int i = 0; i < kVectors; ++i) {
          V other[2];
          V term;
          load(other[0], cells + i * kLanes);
          load(other[1], cells + i * kLanes + kSecond);
          Term::of(term, own[i][0], own[i][1], other[0], other[1]);
          totals[i] += neighbour.weight * term;
        }
      }
      FEATSEMBLE_UNROLL
      for (int i = 0; i < kVectors; ++i) {
        V sum;
        load(sum, sums + offset + i * kLanes);
        store(sums + offset + i * kLanes, sum + totals[i]);
      }
    }
  }
};

struct FillStrips {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(const double* values, int strips, Scaling scaling, double of_gap,
                             double* cells, std::size_t strip_size) {
    using V = Vector<double, Bytes>;
    for (int strip = 0; strip < strips; ++strip, values += kStrip, cells += strip_size) {
      FEATSEMBLE_UNROLL
      for (std::size_t row = 0; row < kStrip; row += Bytes / sizeof(double)) {
        V value;
        load(value, values + row);
        const V place = (value * scaling.unit - scaling.origin) * scaling.factor;
        store(cells + row, value * 0 == 0 ? place : of_gap - V{});
      }
    }
  }
};

// Runs Kernel<Point>, Kernel<IntervalDifference> or Kernel<LevelDifference>.
template <template <class> class Kernel, class Point, class... Args>
void dispatch_kind(Panel::Kind kind, Args... args) {
  if (kind == Panel::Kind::kPoint) return dispatch<Kernel<Point>>(args...);
  if (kind == Panel::Kind::kInterval) return dispatch<Kernel<IntervalDifference>>(args...);
  dispatch<Kernel<LevelDifference>>(args...);
}

}  // namespace

Panel::Panel(Kind kind, std::vector<int> features, int rows)
    : kind_(kind),
      features_(std::move(features)),
      strips_((rows + kStrip - 1) / kStrip),
      cells_(strips_ * strip_size()) {}

void Panel::fill(int slot, int plane, const double* values, Scaling scaling, double of_gap) {
  double* cells = cells_.data() + (static_cast<std::size_t>(slot) * planes() + plane) * kStrip;
  dispatch<FillStrips>(values, strips_, scaling, of_gap, cells, strip_size());
}

void Panel::finish() {
  if (kind_ != Kind::kPoint) return;
  row_sums_.resize(static_cast<std::size_t>(strips_) * kStrip);
  parallel_blocks(strips_, 1 + (1 << 16) / (1 + strip_size()), [&](int begin, int end) {
    for (int index = begin; index < end; ++index) {
      std::array<double, kStrip> sums{};
      for (std::size_t cell = 0; cell < strip_size(); cell += kStrip) {
        FEATSEMBLE_UNROLL
        for (int row = 0; row < kStrip; ++row) sums[row] += strip(index)[cell + row];
      }
      std::copy(sums.begin(), sums.end(), row_sums_.begin() + index * kStrip);
    }
  });
}

void Panel::add_distances(Span<Tile> tiles) const {
  // This many features of two strips stay in the fastest cache while the kernel passes over them.
  constexpr int kFeaturesAtOnce = 96;
  const int count = static_cast<int>(features_.size());
  for (int begin = 0; begin < count; begin += kFeaturesAtOnce) {
    check_cancelled();
    const std::size_t offset = static_cast<std::size_t>(begin) * planes() * kStrip;
    for (Tile& tile : tiles) {
      dispatch_kind<SumOverFeatures, PointOverlap>(
          kind_, strip(tile.first_strip) + offset, strip(tile.second_strip) + offset,
          std::min(kFeaturesAtOnce, count - begin), tile.cells.data());
    }
  }
  if (kind_ != Kind::kPoint) return;
  for (Tile& tile : tiles) {
    std::array<double, kStrip> second_sums;
    std::copy_n(&row_sums_[tile.second_strip * kStrip], kStrip, second_sums.begin());
    for (int i = 0; i < kStrip; ++i) {
      const double first_sum = row_sums_[tile.first_strip * kStrip + i];
      double* cells = &tile.cells[i * kStrip];
      for (int j = 0; j < kStrip; ++j) cells[j] = first_sum + second_sums[j] - 2 * cells[j];
    }
  }
}

void Panel::add_differences(Span<const Neighbourhood> pairs, std::vector<double>& sums) const {
  const int count = static_cast<int>(features_.size());
  const std::size_t row_size = static_cast<std::size_t>(planes()) * kChunk;
  parallel_blocks(count, kChunk * (1 + 128 / strips_), [&](int block_begin, int block_end) {
    const Buffer<double> chunk(row_size * strips_ * kStrip);
    for (int begin = block_begin; begin < block_end; begin += kChunk) {
      const int width = std::min(kChunk, count - begin);
      if (width < kChunk) std::fill_n(chunk.data(), row_size * strips_ * kStrip, 0.0);
      for (int index = 0; index < strips_; ++index) {
        if (index % 1024 == 0) check_cancelled();
        const double* cells = strip(index) + static_cast<std::size_t>(begin) * planes() * kStrip;
        for (int slot = 0; slot < width; ++slot) {
          for (int plane = 0; plane < planes(); ++plane, cells += kStrip) {
            double* out = chunk.data() + row_size * index * kStrip + plane * kChunk + slot;
            FEATSEMBLE_UNROLL
            for (int row = 0; row < kStrip; ++row) out[row * row_size] = cells[row];
          }
        }
      }
      alignas(64) std::array<double, kChunk> totals{};
      for (const Neighbourhood& row_pairs : pairs) {
        if (row_pairs.neighbours.size() > 1024) check_cancelled();
        dispatch_kind<SumOverPairs, PointDifference>(kind_, chunk.data(), &row_pairs,
                                                     totals.data());
      }
      for (int slot = 0; slot < width; ++slot) sums[features_[begin + slot]] += totals[slot];
    }
  });
}

}  // namespace featsemble
