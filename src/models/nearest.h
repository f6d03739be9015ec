#pragma once

#include <vector>

#include "base/span.h"
#include "models/panel.h"

namespace featsemble {

// Appends the k nearest of the rows from `first` on, which share `weight` equally. There must be k
// at a finite distance. Rows tied at the last place share that place, so their order cannot matter.
void add_nearest(Span<const double> distances, int first, int k, double tolerance, double weight,
                 std::vector<Neighbour>& out);

}  // namespace featsemble
