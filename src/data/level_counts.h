#pragma once

#include <vector>

#include "data/contingency.h"
#include "data/discretize.h"
#include "data/view.h"

namespace featsemble {

// The weight of a view's rows by the level of one feature and by class. Each thread needs its own.
class LevelCounts {
 public:
  explicit LevelCounts(const View& view) : view_(view) {}

  void count(int feature, const Levels& levels);
  void count_nominal(int feature, const Cells& cells);

  // By level, and last that of the gaps.
  const std::vector<int>& totals() const { return totals_; }

  // The table of the feature (first) against the class (second), with its gaps not yet spread.
  Contingency& table();

  // The same with the gaps spread.
  Contingency& spread_table();
  Information information();

 private:
  const View& view_;
  int column_ = 0;
  int levels_ = 0;
  std::vector<int> counts_;
  std::vector<int> totals_;
  Contingency table_;
};

}  // namespace featsemble
