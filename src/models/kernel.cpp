#include "models/kernel.h"

#include <algorithm>
#include <array>

#include "base/sort.h"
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
    points.push_back(gram.count() > 0
                         ? Point{nullptr, {}, gram[row][row]}
                         : Point{rows.dense()[row], rows.sparse(row), rows.square(row)});
  }
  return {points, gram.count() > 0 ? 0 : rows.dense().length()};
}

}  // namespace

Points::Points(const std::vector<Point>& points, int dense_length)
    : dense_length_(dense_length), squares_(1, static_cast<int>(points.size())) {
  std::vector<Posting> postings;
  std::vector<double> slots;
  for (const Point& point : points) {
    for (const auto [slot, value] : point.sparse) {
      postings.push_back({slot, count(), value});
      slots.push_back(slot);
    }
    squares_[0][count()] = point.square;
    dense_.push_back(point.dense);
  }
  Sorter sorter;
  sparse_.reserve(postings.size());
  for (const int position : sorter.order(slots)) sparse_.push_back(postings[position]);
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
}

void Points::add_products(RowMajor::Entry entry, double* out) const {
  if (sparse_.empty()) return;
  const Posting* last =
      &last_up_to<Posting>(sparse_, entry.slot, [](Posting own) { return own.slot; });
  for (std::ptrdiff_t i = last - sparse_.data(); i >= 0 && sparse_[i].slot == entry.slot; --i) {
    out[sparse_[i].point] += entry.value * sparse_[i].value;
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
      kept_(members.size(), nullptr),
      room_(std::min(members.size(), kMostKeptValues / members.size())),
      values_((room_ + 2) * padded(static_cast<int>(members.size()))) {}

const double* KernelRows::fill(int member) {
  check_cancelled();
  const bool is_kept = used_ < room_;
  double* out = &values_[(is_kept ? used_++ : room_ + passing_++ % 2) * padded(count())];
  std::fill_n(out, padded(count()), 0.0);
  multiply(members_[member], out);
  if (gamma_ > 0) points_.to_radial(gamma_, points_.square(member), out);
  if (is_kept) kept_[member] = out;
  return out;
}

void KernelRows::multiply(int row, double* out) {
  if (gram_.count() > 0) {
    for (const int other : members_) *out++ = gram_[row][other];
    return;
  }
  const double* own = rows_.dense()[row];
  points_.add_products({&own, 1}, out);
  for (const RowMajor::Entry& entry : rows_.sparse(row)) points_.add_products(entry, out);
}

}  // namespace featsemble
