#pragma once

#include <cstdint>
#include <vector>

#include "base/progress.h"
#include "models/forest.h"

namespace featsemble {

enum class TreeMeasure : std::uint8_t {
  kImpurity,     // the gain of a feature's splits, less that of its shadow's if the plan has them
  kPermutation,  // the fall in out-of-bag accuracy when it is permuted; not for plans with shadows
};

// By column: the mean over trees, and its standard error.
struct ForestImportance {
  std::vector<double> mean;
  std::vector<double> error;
};

// Grows the forest as subtasks, and keeps no tree.
ForestImportance measure_importance(const ForestPlan& plan, TreeMeasure measure,
                                    Progress& progress);

// Gives features with the same ranks the mean of their scores, which differ by chance alone.
// Features in `always` are left as they are.
void average_over_copies(const View& view, std::vector<double>& scores);

}  // namespace featsemble
