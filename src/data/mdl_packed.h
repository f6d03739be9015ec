#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "data/mdl.h"
#include "data/view.h"

namespace featsemble {

// The cuts of MdlCutter, for classes so few that all their counts fit in one word. One pass over
// the table's own order then sums the counts up to each distinct value, and every interval is
// searched on those alone.
class PackedMdlCutter {
 public:
  static bool suits(const View& view);

  PackedMdlCutter(const View& view, const MdlRule& rule);
  void find_cuts(int feature, std::vector<double>& cuts);

 private:
  using Counts = std::uint64_t;
  // Two steps, each the start of a value or the end of the last.
  struct Interval {
    int first;
    int last;
  };

  int sum_to_each_value(const SortOrder& order);
  template <int Classes>
  int worthwhile_cut(Interval interval) const;
  double value_from(int feature, const SortOrder& order, int step) const;

  const View& view_;
  const XLogX& xlogx_;
  MdlRule rule_;
  std::vector<Counts> of_row_;  // by row of the table: one of its class, or 0 outside the view
  Counts of_all_ = 0;
  // By step: the rows below it, and where its value starts in the order, or kZeros.
  Buffer<Counts> below_;
  Buffer<int> places_;
  std::vector<Interval> pending_;
  std::vector<int> steps_;  // that are cut
};

}  // namespace featsemble
