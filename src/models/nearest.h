#pragma once

#include <vector>

#include "base/span.h"
#include "models/panel.h"

namespace featsemble {

// How far apart two distances may be, and still be equal but for rounding.
struct Tolerance {
  double absolute = 0;
  double relative = 0;

  double at(double distance) const { return absolute + (relative > 0 ? relative * distance : 0); }
};

// Appends the k nearest of the rows from `first` on, which share `weight` equally. There must be k
// at a finite distance. Rows tied at the last place share that place, so their order cannot matter.
void add_nearest(Span<const double> distances, int first, int k, Tolerance tolerance, double weight,
                 std::vector<Neighbour>& out);

}  // namespace featsemble
