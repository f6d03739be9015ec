#pragma once

#include <memory>
#include <vector>

#include "base/spec.h"
#include "data/view.h"
#include "selectors/result.h"

namespace featsemble {

using Members = std::vector<std::shared_ptr<const Result>>;

// Combines the members' results for the features of a view. A member that never saw a feature has
// no say in it.
Result combine(const Spec& combiner, const View& view, const Members& members);

}  // namespace featsemble
