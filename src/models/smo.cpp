#include "models/smo.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/simd.h"
#include "base/threads.h"

namespace featsemble {

namespace {

// It outweighs any residual, and so keeps a row from being chosen.
constexpr double kBar = 1e300;
// Equal rows have none.
constexpr double kLeastCurvature = 1e-12;
// A fit at a huge cost may never reach the tolerance.
constexpr int kMostSteps = 10000000;

// Padded vectors, by row.
struct Rows {
  double* residuals;  // sign - w . x
  double* rise_bars;  // kBar where the dual cannot rise, and else 0
  double* fall_bars;
  double* squares;
  int length;
};

// Finds the row of the highest score. Each score is given its row as its lowest bits, so that no
// two tie, and the highest tells whose it is.
template <int Bytes>
class Leader {
 public:
  using V = Vector<double, Bytes>;

  [[gnu::always_inline]] Leader() {
    FEATSEMBLE_UNROLL
    for (int lane = 0; lane < kLanes; ++lane) rows_[lane] = lane;
  }

  // Takes the scores of the next rows.
  [[gnu::always_inline]] void offer(const V& scores) {
    const V marked = reinterpret_cast<V>((reinterpret_cast<Bits>(scores) & ~kRowBits) | rows_);
    highest_ = marked > highest_ ? marked : highest_;
    rows_ += kLanes;
  }

  [[gnu::always_inline]] int row() const {
    double highest = highest_[0];
    FEATSEMBLE_UNROLL
    for (int lane = 1; lane < kLanes; ++lane) highest = std::max(highest, highest_[lane]);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &highest, sizeof bits);
    return static_cast<int>(bits & kRowBits);
  }

 private:
  using Bits = Vector<std::uint64_t, Bytes>;
  static constexpr int kLanes = Bytes / sizeof(double);
  static constexpr std::uint64_t kRowBits = (1 << 20) - 1;

  V highest_ = -2 * kBar - V{};
  Bits rows_{};
};

// The rows of the highest residual whose dual can rise, and of the lowest whose dual can fall.
struct Extremes {
  int highest;
  int lowest;
};

// Updates the residuals once `step` has passed between the duals of two rows of the kernel.
struct Transfer {
  template <int Bytes>
  FEATSEMBLE_KERNEL Extremes run(Rows rows, double step, const double* to, const double* from) {
    Leader<Bytes> highest;
    Leader<Bytes> lowest;
    for (int i = 0; i < rows.length; i += Bytes / sizeof(double)) {
      Vector<double, Bytes> residual, gained, lost, rise_bar, fall_bar;
      load(residual, rows.residuals + i);
      load(gained, to + i);
      load(lost, from + i);
      load(rise_bar, rows.rise_bars + i);
      load(fall_bar, rows.fall_bars + i);
      residual -= step * (gained - lost);
      store(rows.residuals + i, residual);
      highest.offer(residual - rise_bar);
      lowest.offer(-residual - fall_bar);
    }
    return {highest.row(), lowest.row()};
  }
};

// The row from whose dual `taker` gains most, if no bound is in the way.
struct FindGiver {
  template <int Bytes>
  FEATSEMBLE_KERNEL int run(Rows rows, int taker, const double* products) {
    using V = Vector<double, Bytes>;
    Leader<Bytes> leader;
    for (int i = 0; i < rows.length; i += Bytes / sizeof(double)) {
      V residual, bar, square, product;
      load(residual, rows.residuals + i);
      load(bar, rows.fall_bars + i);
      load(square, rows.squares + i);
      load(product, products + i);
      V slope = rows.residuals[taker] - residual - bar;
      slope = slope > 0 ? slope : V{};
      V curvature = rows.squares[taker] + square - 2 * product;
      curvature = curvature > kLeastCurvature ? curvature : kLeastCurvature - V{};
      leader.offer(slope * slope / curvature);
    }
    return leader.row();
  }
};

}  // namespace

double optimise_pairs(KernelRows& kernel, Span<const double> signs, Span<const double> costs,
                      double tolerance, Span<double> duals) {
  Vectors room(4, kernel.count());
  const Rows rows{room[0], room[1], room[2], room[3], room.length()};
  const auto most = [&](int row) { return signs[row] > 0 ? costs[row] : 0; };
  const auto least = [&](int row) { return most(row) - costs[row]; };
  const auto set_dual = [&](int row, double dual) {
    duals[row] = dual;
    rows.rise_bars[row] = dual < most(row) ? 0 : kBar;
    rows.fall_bars[row] = dual > least(row) ? 0 : kBar;
  };
  std::fill_n(rows.rise_bars, rows.length, kBar);
  std::fill_n(rows.fall_bars, rows.length, kBar);
  for (int row = 0; row < kernel.count(); ++row) {
    rows.residuals[row] = signs[row];
    rows.squares[row] = kernel.diagonal(row);
    set_dual(row, 0);
  }
  // A step of nothing finds the first extremes.
  Extremes extremes = dispatch<Transfer>(rows, 0.0, rows.squares, rows.squares);
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const int taker = extremes.highest;
    if (rows.residuals[taker] - rows.residuals[extremes.lowest] <= 2 * tolerance) break;
    check_cancelled();
    const double* products = kernel.row(taker);
    const int giver = dispatch<FindGiver>(rows, taker, products);
    const double curvature = rows.squares[taker] + rows.squares[giver] - 2 * products[giver];
    const double slope = rows.residuals[taker] - rows.residuals[giver];
    const double rise = most(taker) - duals[taker];
    const double fall = duals[giver] - least(giver);
    const double step = std::min({slope / std::max(curvature, kLeastCurvature), rise, fall});
    set_dual(taker, step == rise ? most(taker) : duals[taker] + step);
    set_dual(giver, step == fall ? least(giver) : duals[giver] - step);
    extremes = dispatch<Transfer>(rows, step, products, kernel.row(giver));
  }
  return (rows.residuals[extremes.highest] + rows.residuals[extremes.lowest]) / 2;
}

}  // namespace featsemble
