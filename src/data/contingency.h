#pragma once

#include <vector>

#include "base/xlogx.h"

namespace featsemble {

// The entropies of two variables, in bits.
struct Information {
  double first = 0;
  double second = 0;
  double mutual = 0;

  double symmetrical_uncertainty() const { return mutual > 0 ? 2 * mutual / (first + second) : 0; }
};

// From the sums of xlogx over the two margins and the cells of a table of `total` rows.
Information information_from(const XLogX& xlogx, int total, XLogX::Sum first, XLogX::Sum second,
                             XLogX::Sum cells);

// Counts of two variables. One more level of each counts its gaps, until they are spread.
class Contingency {
 public:
  // Throws InputError, naming the table's `column`, if a table would be vast.
  static void check_size(int first_levels, int second_levels, int column);

  // Checks the size, and empties the table.
  void reset(int first_levels, int second_levels, int column);

  double& at(int first, int second) { return counts_[first * (second_levels_ + 1) + second]; }
  double at(int first, int second) const { return counts_[first * (second_levels_ + 1) + second]; }

  // Shares each gap among the variable's levels by their observed frequency, and a gap in both
  // among the cells. This is Weka's rule.
  void spread_gaps();

  // These ignore gaps that have not been spread.
  Information information(const XLogX& xlogx);
  double chi_squared();
  double total() const { return total_; }  // as of the last of those two
  int second_levels_seen() const;

 private:
  void sum_margins(int first_levels, int second_levels);

  int first_levels_ = 0;
  int second_levels_ = 0;
  std::vector<double> counts_;
  std::vector<double> first_margin_;
  std::vector<double> second_margin_;
  double total_ = 0;
};

}  // namespace featsemble
