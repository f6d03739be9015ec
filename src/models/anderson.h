#pragma once

#include <vector>

namespace featsemble {

// Anderson's extrapolation: the affine combination of some successive points of an iteration whose
// steps cancel best, which is near its limit. Empty if the steps give no answer. For its use with
// coordinate descent, see Bertrand and Massias (2021).
std::vector<double> extrapolate_limit(const std::vector<std::vector<double>>& points);

}  // namespace featsemble
