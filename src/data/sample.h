#pragma once

#include <algorithm>
#include <vector>

#include "base/span.h"

namespace featsemble {

// The part of a table that a task may learn from. It is plain data, and never a copy of the table.
struct Sample {
  std::vector<int> weights;  // for each row of the table, how often it is in the sample
  std::vector<int> groups;   // for each row of the table, its subject from 0; empty without groups
  std::vector<int> columns;  // ascending
  std::vector<int> always;   // those of `columns` that stay whatever a selector says, ascending

  // The `always` columns and some others, ascending.
  std::vector<int> columns_with(Span<const int> others) const {
    std::vector<int> result = always;
    result.insert(result.end(), others.begin(), others.end());
    std::sort(result.begin(), result.end());
    return result;
  }

  // The same rows with just those columns, all on an equal footing, for a classifier.
  Sample with_columns(Span<const int> others) const {
    return {weights, groups, columns_with(others), {}};
  }
};

}  // namespace featsemble
