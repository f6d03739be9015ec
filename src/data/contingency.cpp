#include "data/contingency.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/error.h"

namespace featsemble {

namespace {

constexpr double kMostCells = 1e8;

}  // namespace

Information information_from(const XLogX& xlogx, int total, XLogX::Sum first, XLogX::Sum second,
                             XLogX::Sum cells) {
  // Fractional counts leave rounding errors, which must not pass for information.
  const auto bits = [&](XLogX::Sum sum) {
    const double value = xlogx.bits(sum, total);
    return value > 1e-13 ? value : 0;
  };
  const XLogX::Sum all = xlogx[total];
  return {bits(all - first), bits(all - second), bits(all - first - second + cells)};
}

void Contingency::check_size(int first_levels, int second_levels, int column) {
  if (1.0 * first_levels * second_levels > kMostCells) {
    throw InputError("has too many levels: a table of " + std::to_string(first_levels) + " by " +
                         std::to_string(second_levels) +
                         " passes the limit of 100 million cells. Merge its rare levels.",
                     column);
  }
}

void Contingency::reset(int first_levels, int second_levels, int column) {
  check_size(first_levels, second_levels, column);
  first_levels_ = first_levels;
  second_levels_ = second_levels;
  counts_.assign(static_cast<std::size_t>(first_levels + 1) * (second_levels + 1), 0);
}

void Contingency::sum_margins(int first_levels, int second_levels) {
  first_margin_.assign(first_levels, 0);
  second_margin_.assign(second_levels, 0);
  total_ = 0;
  for (int i = 0; i < first_levels; ++i) {
    double sum = 0;
    for (int j = 0; j < second_levels; ++j) {
      sum += at(i, j);
      second_margin_[j] += at(i, j);
    }
    first_margin_[i] = sum;
    total_ += sum;
  }
}

void Contingency::spread_gaps() {
  sum_margins(first_levels_ + 1, second_levels_ + 1);
  const double first_known = total_ - first_margin_.back();
  const double second_known = total_ - second_margin_.back();
  const double neither = at(first_levels_, second_levels_);
  const double both_known = first_known + second_known - total_ + neither;
  // Variables that are never seen together say nothing of each other.
  if (both_known == total_ || both_known == 0) return;
  for (int i = 0; i < first_levels_; ++i) {
    const double first_share = first_margin_[i] / first_known;
    const double second_gaps = at(i, second_levels_) / second_known;
    for (int j = 0; j < second_levels_; ++j) {
      at(i, j) += first_share * at(first_levels_, j) + second_gaps * second_margin_[j] +
                  at(i, j) * (neither / both_known);
    }
  }
}

Information Contingency::information(const XLogX& xlogx) {
  sum_margins(first_levels_, second_levels_);
  if (total_ == 0) return {};
  XLogX::Sum first = 0;
  XLogX::Sum second = 0;
  XLogX::Sum cells = 0;
  for (const double count : second_margin_) second += xlogx.of(count);
  for (int i = 0; i < first_levels_; ++i) {
    if (first_margin_[i] == 0) continue;
    first += xlogx.of(first_margin_[i]);
    for (int j = 0; j < second_levels_; ++j) cells += xlogx.of(at(i, j));
  }
  return information_from(xlogx, static_cast<int>(std::lround(total_)), first, second, cells);
}

double Contingency::chi_squared() {
  sum_margins(first_levels_, second_levels_);
  double statistic = 0;
  for (int i = 0; i < first_levels_; ++i) {
    for (int j = 0; j < second_levels_; ++j) {
      const double expected = first_margin_[i] * second_margin_[j] / total_;
      if (expected > 0) statistic += (at(i, j) - expected) * (at(i, j) - expected) / expected;
    }
  }
  return statistic > 1e-20 * total_ ? statistic : 0;
}

int Contingency::second_levels_seen() const {
  const auto unseen = std::count(second_margin_.begin(), second_margin_.end(), 0.0);
  return second_levels_ - static_cast<int>(unseen);
}

}  // namespace featsemble
