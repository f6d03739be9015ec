#include "models/kernel.h"

#include <algorithm>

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

}  // namespace

void Points::add(const double* dense, Span<const RowMajor::Entry> sparse, double square) {
  squares_.resize(padded(count() + 1), 0);
  squares_[count()] = square;
  dense_.push_back(dense);
  sparse_.push_back(sparse);
  any_sparse_ |= !sparse.empty();
}

void Points::add_products(Span<const double* const> vectors, double* out) const {
  const std::size_t stride = padded(count());
  if (dense_length_ > 0) add_dots(vectors, dense_, dense_length_, 1, out, stride);
  for (int point = 0; any_sparse_ && point < count(); ++point) {
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      double total = 0;
      for (const auto& [slot, value] : sparse_[point]) total += value * vectors[i][slot];
      out[i * stride + point] += total;
    }
  }
}

void Points::to_radial(double gamma, double square, double* products) const {
  dispatch<ToRadial>(products, squares_.data(), square, gamma, padded(count()));
}

KernelRows::KernelRows(const RowMajor& rows, const Vectors& gram, Span<const int> members,
                       double gamma)
    : rows_(rows),
      gram_(gram),
      members_(members),
      gamma_(gamma),
      points_(rows.dense().length()),
      own_(1, gram.count() > 0 ? 0 : rows.slots()),
      kept_(members.size(), nullptr),
      room_(std::min(members.size(), kMostKeptValues / members.size())),
      values_((room_ + 1) * padded(static_cast<int>(members.size()))) {
  for (const int row : members) {
    points_.add(rows.dense()[row], rows.sparse(row),
                gram.count() > 0 ? gram[row][row] : rows.square(row));
  }
}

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
