#pragma once

#include <vector>

namespace featsemble {

// The part of a table that a task may learn from. It is plain data, and never a copy of the table.
struct Sample {
  std::vector<int> weights;  // for each row of the table, how often it is in the sample
  std::vector<int> groups;   // for each row of the table, its subject from 0; empty without groups
  std::vector<int> columns;  // ascending
  std::vector<int> always;   // those of `columns` that stay whatever a selector says, ascending
};

}  // namespace featsemble
