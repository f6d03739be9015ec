#include "models/kernel.h"

#include <algorithm>
#include <array>

#include "base/threads.h"
#include "models/lanes.h"

namespace featsemble {

namespace {

constexpr std::size_t kMostKeptValues = std::size_t{1} << 26;

struct ToRadial {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(double* products, const double* squares, double own, double gamma,
                             int length) {
    using V = Vector<double, Bytes>;
    for (int i = 0; i < length; i += Bytes / sizeof(double)) {
      V product, square;
      load(product, products + i);
      load(square, squares + i);
      V value = gamma * (2 * product - (square + own));
      value = value < 0 ? value : V{};
      exponentiate(value);
      store(products + i, value);
    }
  }
};

struct AddStripProducts {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(const Vectors* strips, Span<const RowMajor::Entry> entries,
                             double* out) {
    using V = Vector<double, Bytes>;
    constexpr int kLanes = Bytes / sizeof(double);
    for (int strip = 0; strip < strips->count(); ++strip, out += kPadding) {
      V sums[kPadding / kLanes];
      FEATSEMBLE_UNROLL
      for (int part = 0; part < kPadding / kLanes; ++part) load(sums[part], out + part * kLanes);
      for (const auto& [slot, value] : entries) {
        FEATSEMBLE_UNROLL
        for (int part = 0; part < kPadding / kLanes; ++part) {
          V others;
          load(others, (*strips)[strip] + slot * kPadding + part * kLanes);
          sums[part] += value * others;
        }
      }
      FEATSEMBLE_UNROLL
      for (int part = 0; part < kPadding / kLanes; ++part) store(out + part * kLanes, sums[part]);
    }
  }
};

void add_strip_products(const Vectors& strips, const double* vector, double* out) {
  std::array<RowMajor::Entry, Points::kMostPacked> entries;
  std::size_t count = 0;
  for (int slot = 0; slot < strips.length() / kPadding; ++slot) {
    entries[count] = {slot, vector[slot]};
    count += vector[slot] != 0;
  }
  dispatch<AddStripProducts>(&strips, Span<const RowMajor::Entry>(entries.data(), count), out);
}

// With a Gram matrix, only the squares are needed.
Points points_of(const RowMajor& rows, const Vectors& gram, Span<const int> members) {
  std::vector<Point> points;
  points.reserve(members.size());
  for (const int row : members) {
    const double square = gram.count() > 0 ? gram[row][row] : rows.square(row);
    points.push_back({rows.dense()[row], rows.sparse(row), square});
  }
  return {points, gram.count() > 0 ? 0 : rows.dense().length()};
}

}  // namespace

Points::Points(const std::vector<Point>& points, int dense_length)
    : dense_length_(dense_length), squares_(1, static_cast<int>(points.size())) {
  for (const Point& point : points) {
    squares_[0][count()] = point.square;
    dense_.push_back(point.dense);
    sparse_.push_back(point.sparse);
  }
  const auto is_empty = [](Span<const RowMajor::Entry> entries) { return entries.empty(); };
  if (std::all_of(sparse_.begin(), sparse_.end(), is_empty)) sparse_.clear();
  if (dense_length > kMostPacked) return;
  strips_ = Vectors(padded(count()) / kPadding, dense_length * kPadding);
  for (int point = 0; point < count(); ++point) {
    for (int slot = 0; slot < dense_length; ++slot) {
      strips_[point / kPadding][slot * kPadding + point % kPadding] = dense_[point][slot];
    }
  }
}

void Points::add_products(Span<const double* const> vectors, double* out) const {
  const std::size_t stride = padded(count());
  if (dense_length_ > kMostPacked) {
    add_dots(vectors, dense_, dense_length_, 1, out, stride);
  } else {
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      add_strip_products(strips_, vectors[i], out + i * stride);
    }
  }
  for (std::size_t point = 0; point < sparse_.size(); ++point) {
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      double total = 0;
      for (const auto& [slot, value] : sparse_[point]) total += value * vectors[i][slot];
      out[i * stride + point] += total;
    }
  }
}

void Points::to_radial(double gamma, double square, double* products) const {
  dispatch<ToRadial>(products, squares_[0], square, gamma, padded(count()));
}

KernelRows::KernelRows(const RowMajor& rows, const Vectors& gram, Span<const int> members,
                       double gamma)
    : rows_(rows),
      gram_(gram),
      members_(members),
      gamma_(gamma),
      points_(points_of(rows, gram, members)),
      own_(1, gram.count() > 0 ? 0 : rows.slots()),
      kept_(members.size(), nullptr),
      room_(std::min(members.size(), kMostKeptValues / members.size())),
      values_((room_ + 1) * padded(static_cast<int>(members.size()))) {}

const double* KernelRows::fill(int member) {
  check_cancelled();
  double* out = &values_[used_ * padded(count())];
  std::fill_n(out, padded(count()), 0.0);
  multiply(members_[member], out);
  if (gamma_ > 0) points_.to_radial(gamma_, points_.square(member), out);
  if (used_ < room_) {
    kept_[member] = out;
    ++used_;
  }
  return out;
}

void KernelRows::multiply(int row, double* out) {
  if (gram_.count() > 0) {
    for (const int other : members_) *out++ = gram_[row][other];
    return;
  }
  const double* own = own_[0];
  rows_.add_to(row, own_[0], 1);
  points_.add_products({&own, 1}, out);
  rows_.add_to(row, own_[0], -1);
}

}  // namespace featsemble
