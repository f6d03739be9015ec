#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "base/buffer.h"
#include "base/range.h"
#include "base/span.h"

namespace featsemble {

// A row, and the weight of its difference from some other row.
struct Neighbour {
  int row;
  double weight;
};

// A row and its neighbours.
struct Neighbourhood {
  int row = 0;
  std::vector<Neighbour> neighbours;
};

// Dense features of one kind, packed for the vector kernels that take differences between rows.
// Rows lie in strips of 16, and within a strip feature follows feature.
class Panel {
 public:
  static constexpr int kStrip = 16;

  // What a cell holds, and so how two cells differ.
  enum class Kind {
    kPoint,     // a number z from 0 to 1: |z - z'|
    kInterval,  // the ends of where z may lie: the largest |z - z'| they allow
    kLevel,     // a code, NaN for a gap, and a cap: 0 if the codes are equal, else the smaller cap
  };

  // The distances from the rows of one strip to those of another.
  struct alignas(64) Tile {
    std::array<double, kStrip * kStrip> cells;
    int first_strip;
    int second_strip;
  };

  Panel(Kind kind, std::vector<int> features, int rows);

  Kind kind() const { return kind_; }
  const std::vector<int>& features() const { return features_; }
  int planes() const { return kind_ == Kind::kPoint ? 1 : 2; }
  std::size_t strip_size() const { return features_.size() * planes() * kStrip; }

  // Sets the first or second number of each cell of the panel's feature `slot`: to `of_gap` for a
  // NaN, and else to the value's place. `values` runs to the end of the last strip.
  void fill(int slot, int plane, const double* values, Scaling scaling, double of_gap);
  // To be called once all cells are set.
  void finish();

  // Adds the differences, summed over features, to tiles. A panel of points must be the first to do
  // so. Tiles that share strips are quicker together.
  void add_distances(Span<Tile> tiles) const;

  // Adds each feature's weighted differences over all the pairs to sums[feature].
  void add_differences(Span<const Neighbourhood> pairs, std::vector<double>& sums) const;

 private:
  const double* strip(int index) const { return cells_.data() + index * strip_size(); }

  Kind kind_;
  std::vector<int> features_;
  int strips_;
  Buffer<double> cells_;
  std::vector<double> row_sums_;  // of points
};

}  // namespace featsemble
