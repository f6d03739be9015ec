#include "models/svm.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>

#include "base/random.h"
#include "base/threads.h"
#include "models/smo.h"

namespace featsemble {

namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Ways to keep w: as its product with every row, or as itself.

class GramSpace {
 public:
  explicit GramSpace(const Vectors& gram) : gram_(gram), values_(1, gram.count()) {}
  double square(int row) const { return std::max(gram_[row][row], 0.0); }
  double value(int row) const { return values_[0][row]; }
  void add(int row, double dual) { add_multiple(values_[0], dual, gram_[row], gram_.length()); }

 private:
  const Vectors& gram_;
  Vectors values_;
};

class WeightSpace {
 public:
  WeightSpace(const RowMajor& rows, Span<const int> members)
      : rows_(rows), members_(members), weights_(1, rows.slots()) {}
  double square(int row) const { return rows_.square(members_[row]); }
  double value(int row) const { return rows_.dot(members_[row], weights_[0]); }
  void add(int row, double dual) { rows_.add_to(members_[row], weights_[0], dual); }

 private:
  const RowMajor& rows_;
  Span<const int> members_;
  Vectors weights_;
};

}  // namespace

template <class Space>
class Svm::Descent {
 public:
  Descent(Svm& svm, Space space) : svm_(svm), space_(std::move(space)) {
    squares_.resize(svm.duals_.size());
    double total = 0;
    for (int row = 0; row < static_cast<int>(squares_.size()); ++row) {
      if (row % kRowsPerCheck == 0) check_cancelled();
      if (svm.costs_[row] == 0) continue;
      rows_.push_back(row);
      total += squares_[row] = space_.square(row);
      if (svm.duals_[row] != 0) space_.add(row, svm.duals_[row]);
      imbalance_ += svm.duals_[row];
    }
    const double mean_square = std::max(total / static_cast<double>(rows_.size()), 1e-12);
    stiffness_ = mean_square / 20;
    reach_ = svm.reach(mean_square);
  }

  // Rows that are firmly at a bound rest, until the others have come ten times nearer the optimum.
  void run(double share) {
    const double tolerance = share * reach_;
    const std::int64_t most_visits = kMostPasses * static_cast<std::int64_t>(rows_.size());
    double error = kInfinity;
    while (visits_ < std::max(most_visits, kLeastVisits)) {
      active_ = rows_;
      error = pass(error);
      if (error <= tolerance) break;
      watch_for_stall(error);
      const double goal = std::max(error / 10, tolerance / 2);
      const std::int64_t until = visits_ + kPassesPerRest * static_cast<std::int64_t>(rows_.size());
      while (error > goal && visits_ < until && !active_.empty()) error = pass(error);
    }
    svm_.is_flat_ = spread() <= 4 * tolerance;
    balance();
  }

 private:
  // Over-relaxation, which converges for any factor below 2.
  static constexpr double kOvershoot = 1.5;
  static constexpr int kRowsPerCheck = 256;
  static constexpr int kPassesPerRest = 10;
  static constexpr int kRoundsPerStall = 10;
  static constexpr double kMostCaution = 1000;
  // A fit at a huge cost may never reach the tolerance.
  static constexpr int kMostPasses = 10000;
  static constexpr std::int64_t kLeastVisits = 10000000;

  // The intercept can swing to and fro for ever while the rows that would stop it are resting.
  // So each stall keeps more rows awake, and damps the swing.
  void watch_for_stall(double error) {
    if (error < best_error_ / 2) {
      best_error_ = error;
      stale_rounds_ = 0;
    } else if (++stale_rounds_ % kRoundsPerStall == 0 && caution_ < kMostCaution) {
      caution_ *= 4;
      stiffness_ *= 2;
    }
  }

  // Visits the active rows in a random order, and returns the largest error that it met. A row
  // rests if it is pressed against a bound by well over `slack`.
  double pass(double slack) {
    random_.draw_to_front(Span<int>(active_), static_cast<int>(active_.size()));
    double error = 0;
    std::size_t kept = 0;
    for (const int row : active_) {
      if (++visits_ % kRowsPerCheck == 0) check_cancelled();
      const double sign = svm_.signs_[row];
      const double size = sign * svm_.duals_[row];
      const double excess =
          sign * (space_.value(row) + svm_.intercept_ + stiffness_ * imbalance_) - 1;
      const bool is_pressed = excess >= 0 ? size == 0 : size == svm_.costs_[row];
      if (!is_pressed || std::fabs(excess) <= caution_ * slack) active_[kept++] = row;
      if (is_pressed) continue;
      error = std::max(error, std::fabs(excess));
      space_.add(row,
                 set_dual(row, sign * (size - kOvershoot * excess / (squares_[row] + stiffness_))));
    }
    active_.resize(kept);
    svm_.intercept_ += stiffness_ * imbalance_;
    return std::max(error, stiffness_ * std::fabs(imbalance_));
  }

  // Shares what is left of the imbalance among the duals that are at neither bound, so that a
  // column's weight does not depend on its origin.
  void balance() {
    const auto is_free = [&](int row) {
      return svm_.duals_[row] != 0 && std::fabs(svm_.duals_[row]) != svm_.costs_[row];
    };
    auto left = static_cast<double>(std::count_if(rows_.begin(), rows_.end(), is_free));
    for (const int row : rows_) {
      if (is_free(row)) set_dual(row, svm_.duals_[row] - imbalance_ / left--);
    }
  }

  // Sets a dual as near to `wanted` as its bounds allow, and returns its change.
  double set_dual(int row, double wanted) {
    const double sign = svm_.signs_[row];
    const double dual = sign * std::clamp(sign * wanted, 0.0, svm_.costs_[row]);
    const double change = dual - std::exchange(svm_.duals_[row], dual);
    imbalance_ += change;
    return change;
  }

  double spread() const {
    double low = kInfinity;
    double high = -kInfinity;
    for (const int row : rows_) {
      const double value = space_.value(row);
      low = std::min(low, value);
      high = std::max(high, value);
    }
    return high - low;
  }

  Svm& svm_;
  Space space_;
  std::vector<int> rows_;
  std::vector<int> active_;
  std::vector<double> squares_;
  double imbalance_ = 0;  // the sum of the duals
  double stiffness_ = 1;  // the weight of the penalty on its square
  double reach_ = 1;
  double caution_ = 1;
  double best_error_ = kInfinity;
  int stale_rounds_ = 0;
  std::int64_t visits_ = 0;
  // The order only speeds the descent, so it is the same whatever the caller's seed.
  Random random_{0};
};

Svm::Svm(std::vector<double> signs, std::vector<double> costs)
    : signs_(std::move(signs)), costs_(std::move(costs)), duals_(signs_.size(), 0) {
  double positive = 0;
  double negative = 0;
  for (std::size_t row = 0; row < signs_.size(); ++row) {
    (signs_[row] > 0 ? positive : negative) += costs_[row];
  }
  lesser_cost_ = std::min(positive, negative);
  // The optimum without any column.
  intercept_ = (positive > negative) - (positive < negative);
}

// The size of w . x, which a low cost keeps below the margin's 1.
double Svm::reach(double mean_square) const {
  return std::clamp(lesser_cost_ * mean_square, 1e-4, 1.0);
}

void Svm::fit(const Vectors& gram, double tolerance) {
  Descent<GramSpace>(*this, GramSpace(gram)).run(tolerance);
}

void Svm::fit(const RowMajor& rows, double tolerance) {
  std::vector<int> all(duals_.size());
  std::iota(all.begin(), all.end(), 0);
  fit(rows, all, tolerance);
}

void Svm::fit(KernelRows& kernel, double tolerance) {
  double total = 0;
  for (int row = 0; row < kernel.count(); ++row) total += kernel.diagonal(row);
  tolerance *= reach(total / kernel.count());
  intercept_ = optimise_pairs(kernel, signs_, costs_, tolerance, duals_);
}

void Svm::fit(const RowMajor& rows, Span<const int> members, double tolerance) {
  Descent<WeightSpace>(*this, WeightSpace(rows, members)).run(tolerance);
}

}  // namespace featsemble
