#pragma once

#include "base/span.h"
#include "base/spec.h"
#include "data/view.h"
#include "selectors/result.h"

namespace featsemble {

// How many features a threshold keeps of a ranking, given its scores from the best down.
int count_kept(const Spec& keep, Span<const double> scores);

// A ranking cut down to a subset. One that is a subset already stays as it is.
Result cut_ranking(const Spec& keep, const View& view, Result result);

}  // namespace featsemble
