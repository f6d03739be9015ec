#pragma once

#include <optional>
#include <vector>

#include "base/buffer.h"
#include "base/range.h"
#include "base/span.h"
#include "data/view.h"

namespace featsemble {

// A feature on the rows of a view, in the one form that algorithms see, whatever its storage: the
// non-zero values, the gaps, and zero in every other row. The values of a nominal feature are its
// levels, numbered from 0 by first appearance.
struct Cells {
  Span<const int> rows;  // ascending
  Span<const double> values;
  Span<const int> gaps;
  int zeros = 0;
  int levels = 0;  // of a nominal feature

  int known() const { return static_cast<int>(values.size()) + zeros; }
  Range range() const;
};

// Reads features in time proportional to their stored entries. Each thread needs its own, and a
// result lasts until the next read.
class ColumnReader {
 public:
  explicit ColumnReader(const View& view);
  Cells read(int feature);
  // The same values for every row, with NaN for a gap, in time proportional to the rows.
  Span<const double> read_dense(int feature);
  // Whichever of the two is quicker, for work that zeros among the values do not change.
  Cells read_loosely(int feature);

 private:
  const Column& open(int feature);
  template <bool HasGaps, class Value>
  Cells collect(const Column& column, Value value_of);
  Cells read_nominal(const Column& column);

  const View& view_;
  Buffer<int> rows_;
  Buffer<double> values_;
  Buffer<int> gaps_;
  std::vector<int> level_of_code_;
  int last_feature_ = -1;
};

// The same for sort orders. The rows in its results are the view's.
class OrderReader {
 public:
  explicit OrderReader(const View& view);
  SortOrder read(int feature);

  // Does the view have so few of the table's rows that sorting them beats skipping the others?
  static bool sorts_its_own(const View& view);

  // The number of the view's rows that `order` leaves out because they are zero.
  int zeros(const SortOrder& order) const {
    return view_.rows() - static_cast<int>(order.entries.size() + order.gaps.size());
  }
  double value(int feature, SortOrder::Entry entry) const {
    return view_.column(feature).at(view_.table_rows()[SortOrder::row(entry)]);
  }

 private:
  SortOrder sort_anew(int feature);

  const View& view_;
  Buffer<SortOrder::Entry> entries_;
  std::optional<ColumnReader> cells_;  // if it sorts its own
  Sorter sorter_;
};

}  // namespace featsemble
