#include "data/cells.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace featsemble {

namespace {

constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

// Copies the entries of the view's rows to `out`, and returns the end of the copies.
SortOrder::Entry* keep_rows(Span<const SortOrder::Entry> entries, const int* view_rows,
                            SortOrder::Entry* out) {
  // A skipped entry hands its new-value bit on to the next one kept.
  SortOrder::Entry is_new = 0;
  for (const SortOrder::Entry entry : entries) {
    const auto row = static_cast<SortOrder::Entry>(view_rows[SortOrder::row(entry)]);
    const SortOrder::Entry skipped = row >> 31;
    is_new |= entry & 1U;
    *out = 2 * row + is_new;
    out += 1 - skipped;
    is_new &= skipped;
  }
  return out;
}

}  // namespace

Range Cells::range() const {
  const Range range = range_of(values);
  return zeros == 0 ? range : Range{std::min(range.low, 0.0), std::max(range.high, 0.0)};
}

// The buffers have one spare place, which branch-free loops write to.
ColumnReader::ColumnReader(const View& view)
    : view_(view), rows_(view.rows() + 1), values_(view.rows() + 1), gaps_(view.rows() + 1) {}

// Features that are read in turn are fetched ahead.
const Column& ColumnReader::open(int feature) {
  if (std::exchange(last_feature_, feature) == feature - 1 &&
      feature + Column::kAhead < view_.features()) {
    view_.column(feature + Column::kAhead).prefetch();
  }
  return view_.column(feature);
}

Cells ColumnReader::read(int feature) {
  const Column& column = open(feature);
  if (column.nominal()) return read_nominal(column);
  if (column.integers != nullptr || column.gaps > 0) {
    return collect<true>(column, [column](int entry) { return column.entry(entry); });
  }
  if (column.nonzero < view_.table().rows()) {
    return collect<false>(column, [reals = column.reals](int entry) { return reals[entry]; });
  }
  return {view_.every_row(), read_dense(feature), {}};
}

Cells ColumnReader::read_loosely(int feature) {
  const Column& column = view_.column(feature);
  if (column.sparse || column.integers != nullptr || column.gaps > 0) return read(feature);
  return {view_.every_row(), read_dense(feature), {}};
}

Span<const double> ColumnReader::read_dense(int feature) {
  const Column& column = open(feature);
  const std::size_t rows = view_.rows();
  double* out = values_.data();
  if (column.integers == nullptr && column.stored == view_.table().rows()) {
    if (view_.has_all_rows()) return {column.reals, rows};
    for (const int row : view_.table_rows()) *out++ = column.reals[row];
    return {values_.data(), rows};
  }
  if (!column.sparse && !column.nominal()) {
    for (const int row : view_.table_rows()) *out++ = column.entry(row);
    return {values_.data(), rows};
  }
  // Spreading from the back lets the values move within their own buffer.
  const Cells cells = read(feature);
  std::size_t end = rows;
  for (std::size_t i = cells.rows.size(); i-- > 0; end = cells.rows[i]) {
    const double value = cells.values[i];
    std::fill(out + cells.rows[i] + 1, out + end, 0.0);
    out[cells.rows[i]] = value;
  }
  std::fill_n(out, end, 0.0);
  for (const int row : cells.gaps) out[row] = kGap;
  return {out, rows};
}

template <bool HasGaps, class Value>
Cells ColumnReader::collect(const Column& column, Value value_of) {
  int* rows = rows_.data();
  double* values = values_.data();
  int* gap_rows = gaps_.data();
  std::size_t count = 0;
  std::size_t gaps = 0;
  const auto add = [&](int row, double value, bool in_view) {
    rows[count] = row;
    values[count] = value;
    if constexpr (HasGaps) {
      gap_rows[gaps] = row;
      gaps += in_view & std::isnan(value);
      in_view &= !std::isnan(value);
    }
    count += in_view & is_nonzero(value);
  };
  if (column.sparse) {
    const int* view_rows = view_.view_rows().data();
    int entry = 0;
    for (const int table_row : Span<const int>(column.rows, column.stored)) {
      add(view_rows[table_row], value_of(entry++), view_rows[table_row] >= 0);
    }
  } else {
    int row = 0;
    for (const int entry : view_.table_rows()) add(row++, value_of(entry), true);
  }
  const int zeros = view_.rows() - static_cast<int>(count + gaps);
  return {{rows, count}, {values, count}, {gap_rows, gaps}, zeros};
}

Cells ColumnReader::read_nominal(const Column& column) {
  // A logical column that starts with FALSE has its codes for levels.
  if (column.sparse && column.codes == 2 && column.at(view_.table_rows()[0]) == 0) {
    Cells cells = collect<true>(column, [column](int entry) { return column.entry(entry); });
    cells.levels = cells.values.empty() ? 1 : 2;
    return cells;
  }
  level_of_code_.assign(column.codes, -1);
  int levels = 0;
  const auto level_of = [&](double code) -> double {
    if (std::isnan(code)) return kGap;
    int& level = level_of_code_[static_cast<int>(code)];
    if (level < 0) level = levels++;
    return level;
  };
  // Rows that a sparse column leaves out need not hold the first level, so every row is visited.
  Column every_row = column;
  every_row.sparse = false;
  Cells cells = collect<true>(every_row, [&](int row) {
    return level_of(column.sparse ? column.at(row) : every_row.entry(row));
  });
  cells.levels = levels;
  return cells;
}

OrderReader::OrderReader(const View& view) : view_(view), entries_(view.rows() + 1) {
  if (sorts_its_own(view)) cells_.emplace(view);
}

bool OrderReader::sorts_its_own(const View& view) {
  // Sorting a cell takes about as long as skipping this many in the table's order.
  constexpr int kSkipsPerSort = 16;
  return view.rows() < view.table().rows() / kSkipsPerSort;
}

SortOrder OrderReader::sort_anew(int feature) {
  const Cells cells = cells_->read(feature);
  SortOrder::Entry* entries = entries_.data();
  const int negatives = SortOrder::write(sorter_, cells.values, cells.rows.data(), entries);
  SortOrder::Entry* gaps = entries + cells.values.size();
  std::transform(cells.gaps.begin(), cells.gaps.end(), gaps, [](int row) { return 2U * row; });
  return {{entries, cells.values.size()}, negatives, {gaps, cells.gaps.size()}};
}

SortOrder OrderReader::read(int feature) {
  if (cells_) return sort_anew(feature);
  const SortOrder order = view_.table().order(view_.sample().columns[feature]);
  if (view_.has_all_rows()) return order;
  const int* view_rows = view_.view_rows().data();
  SortOrder::Entry* begin = entries_.data();
  SortOrder::Entry* positives =
      keep_rows(order.entries.slice(0, order.negatives), view_rows, begin);
  SortOrder::Entry* gaps =
      keep_rows(order.entries.slice(order.negatives, order.entries.size()), view_rows, positives);
  SortOrder::Entry* end = keep_rows(order.gaps, view_rows, gaps);
  return {{begin, static_cast<std::size_t>(gaps - begin)},
          static_cast<int>(positives - begin),
          {gaps, static_cast<std::size_t>(end - gaps)}};
}

}  // namespace featsemble
