#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "models/classifier.h"

// The features of a nearest-neighbour model that have one usual value u in nearly every row. Only
// the other cells are kept. For a feature's term f of the distance,
//
//   f(a, b) = f(a, u) + f(u, b) + [f(a, b) - f(a, u) - f(u, b)],
//
// and the bracket is zero unless both cells are unusual. In the model:
//
//   "listed":   for each feature its number, whether it is nominal, its usual cell, the three
//               numbers of its Scaling, and the end of its entries;
//   "entries":  pairs of a row and its cell, standardised if numeric;
//   "row_sums": for each row, the sum of f(u, b).

namespace featsemble {

// A new value may lie anywhere, and must not overflow a distance. A gap takes the mean.
inline double standardise(double value, const double* scaling) {
  const double place = Scaling{scaling[0], scaling[1], scaling[2]}.place(value);
  return std::isnan(place) ? 0 : std::clamp(place, -1e100, 1e100);
}

// For each feature of the view, its number of unusual cells if it is worth listing, or else -1.
std::vector<int> count_listed_cells(const View& view);

// `scalings` has three numbers for each feature of the view.
void save_listed(const View& view, const std::vector<int>& counts,
                 const std::vector<double>& scalings, Model& model);

// Each listed feature's number and usual cell.
std::vector<UnusualCells::Feature> listed_features(const Model& model);

// Adds the distances from a case, whose unusual cells are given, to all training rows. Returns how
// far rounding may have moved those of near rows.
double add_listed_distances(const Model& model, Span<const UnusualCells::Cell> cells,
                            double* distances);

}  // namespace featsemble
