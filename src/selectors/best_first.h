#pragma once

#include <functional>
#include <limits>
#include <vector>

namespace featsemble {

// A best-first search (Kohavi and John 1997) over sets of moves, such as features to add. It always
// extends the best set not yet extended, so it backs out of dead ends.
struct BestFirst {
  // Given a set in the order that it was built, writes the merit of it with each other move. The
  // places of the set's own moves are ignored.
  using Extend = std::function<void(const std::vector<int>& set, std::vector<double>& merits)>;

  int moves = 0;  // numbered from 0; of tied moves the lowest is taken
  double empty_merit = 0;
  double ceiling = std::numeric_limits<double>::infinity();  // a merit that cannot be beaten
  int patience = 5;  // extensions in a row without a better set, after which the search ends

  std::vector<int> run(const Extend& extend) const;
};

}  // namespace featsemble
