#pragma once

#include <vector>

#include "data/view.h"

namespace featsemble {

// Turns the ranks of ranked_columns() back into cells: values, codes of the table, or NaN.
class RankValues {
 public:
  explicit RankValues(const View& view);

  double at(int feature, int rank) const {
    return view_.column(feature).at(table_rows_[feature][rank]);
  }

 private:
  const View& view_;
  std::vector<std::vector<int>> table_rows_;  // by feature and rank: a row that has it
};

// At least `low` and less than `high`, even where they are neighbours or their sum overflows.
inline double midway(double low, double high) {
  const double middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}

}  // namespace featsemble
