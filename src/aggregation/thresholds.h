#pragma once

#include "base/span.h"
#include "base/spec.h"

namespace featsemble {

// How many features a threshold keeps of a ranking, given its scores from the best down.
int count_kept(const Spec& keep, Span<const double> scores);

}  // namespace featsemble
