#pragma once

#include <functional>
#include <vector>

#include "data/cells.h"
#include "data/view.h"
#include "models/panel.h"
#include "models/sparse_panel.h"

namespace featsemble {

// Manhattan distances between the rows of a view, on features scaled to their range. Two levels
// differ by 0 or 1. With a gap, a nominal pair differs by 1 - 1 / levels, and a numeric pair by the
// most that it could: max(z, 1 - z) of the known value, or 1.
//
// Its rows are the view's in order of class, so that each class is one stretch of them.
class Distances {
 public:
  explicit Distances(const View& view);

  // About how much memory they take.
  static double bytes_for(const View& view);

  int view_row(int row) const { return view_rows_[row]; }
  int class_begin(int label) const { return class_starts_[label]; }
  int class_end(int label) const { return class_starts_[label + 1]; }

  // Distances closer than this are equal but for rounding.
  double tolerance() const;

  // Rows are taken in bands of this many, so that memory is not quadratic in rows.
  int band() const { return band_; }

  // Calls visit(row, its distances to all rows), as subtasks, for the band that starts at `begin`.
  // The visitor may change the distances.
  void for_band(int begin, const std::function<void(int, Span<double>)>& visit);

  // Adds each feature's weighted differences over all the pairs to sums[feature].
  void add_differences(Span<const Neighbourhood> pairs, std::vector<double>& sums) const;

 private:
  // Dense features that are packed together.
  struct Slab {
    Panel::Kind kind;
    std::vector<int> features;
  };

  void cut_slabs(Panel::Kind kind, const std::vector<int>& features, std::size_t width);
  Panel pack(const Slab& slab) const;
  void for_panels(const std::function<void(Span<const Panel>)>& use) const;
  void fill_band(int begin, int end, Span<const Panel> panels, bool adds);
  void fill_from_slabs();
  void write_tiles(Span<Panel::Tile> tiles, int first_strip, int last_strip, bool adds);

  const View& view_;
  std::vector<int> view_rows_;
  std::vector<int> own_rows_;  // by row of the view
  std::vector<int> class_starts_;
  int padded_rows_;
  int band_;
  std::vector<Range> ranges_;
  std::vector<Slab> slabs_;
  // Of all the slabs, or of none if they would be a large copy of wide data. Each pass then packs
  // one slab at a time or, with few rows, one for each thread that is small enough for its cache.
  std::vector<Panel> panels_;
  bool slab_by_thread_ = false;
  SparsePanel sparse_;
  Buffer<double> distances_;  // band x padded_rows
};

}  // namespace featsemble
