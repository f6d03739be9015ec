#pragma once

#include <vector>

#include "base/span.h"
#include "base/spec.h"

namespace featsemble {

// How many features a threshold keeps of a ranking, given its scores from the best down. For
// inner cross-validation, that is the most it could keep.
int count_kept(const Spec& keep, Span<const double> scores);

// The ascending sizes that inner cross-validation tries, when so many features compete.
std::vector<int> sizes_to_try(const Spec& keep, int features);

// The first size that is as accurate as the best, or with `one_se` within its standard error.
int best_size(const std::vector<double>& accuracy, const std::vector<double>& error, bool one_se);

}  // namespace featsemble
