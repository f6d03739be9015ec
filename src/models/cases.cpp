#include "models/cases.h"

#include <algorithm>
#include <numeric>

#include "base/buffer.h"
#include "base/threads.h"

namespace featsemble {

namespace {

bool are_consecutive(Span<const int> rows) {
  return rows[rows.size() - 1] - rows[0] + 1 == static_cast<int>(rows.size()) &&
         std::adjacent_find(rows.begin(), rows.end()) == rows.end();
}

// Calls visit(place among the rows, value) for the entries that a sparse column has in them.
template <class Visit>
void for_entries(const Column& column, Span<const int> rows, bool consecutive, Visit visit) {
  const int* end = column.rows + column.stored;
  const int last = rows[rows.size() - 1];
  const int* row = rows.begin();
  for (const int* next = std::lower_bound(column.rows, end, *row); next != end && *next <= last;
       ++next) {
    row = consecutive ? rows.begin() + (*next - rows[0]) : std::lower_bound(row, rows.end(), *next);
    for (; row != rows.end() && *row == *next; ++row) {
      visit(row - rows.begin(), column.entry(static_cast<int>(next - column.rows)));
    }
  }
}

// A column's cells in some rows: where they are stored, or else copied to `out`.
const double* gather(const Column& column, Span<const int> rows, bool consecutive, double* out) {
  if (column.sparse) {
    std::fill_n(out, rows.size(), 0.0);
    for_entries(column, rows, consecutive, [out](auto place, double value) { out[place] = value; });
    return out;
  }
  // Short stretches are quicker to read again if they lie side by side.
  constexpr std::size_t kLongStretch = 128;
  if (consecutive && column.integers == nullptr && rows.size() >= kLongStretch) {
    return column.reals + rows[0];
  }
  std::transform(rows.begin(), rows.end(), out, [&](int row) { return column.entry(row); });
  return out;
}

}  // namespace

void for_case_blocks(const Table& table, Span<const int> columns, Span<const Reading> readings,
                     Span<const int> rows,
                     const std::function<void(std::size_t, const Cases&)>& visit) {
  constexpr double kCellsPerBlock = 1 << 22;
  const int features = static_cast<int>(columns.size());
  std::vector<const Column*> stored(features);
  std::vector<int> whole;
  double listed = 0;
  for (int feature = 0; feature < features; ++feature) {
    stored[feature] = &table.column(columns[feature]);
    if (readings[feature].whole) whole.push_back(feature);
    if (readings[feature].listed) listed += stored[feature]->stored;
  }
  const double per_row = 1 + static_cast<double>(whole.size()) + listed / table.rows();
  const auto block = std::min(rows.size(), 16 + static_cast<std::size_t>(kCellsPerBlock / per_row));
  const Buffer<double> copies(block * (whole.size() + 1));
  std::vector<const double*> cells(features, nullptr);
  for (std::size_t begin = 0; begin < rows.size(); begin += block) {
    check_cancelled();
    const Span<const int> some = rows.slice(begin, std::min(begin + block, rows.size()));
    const bool consecutive = are_consecutive(some);
    const int together = 1 + static_cast<int>((1 << 16) / some.size());
    parallel_blocks(static_cast<int>(whole.size()), together, [&](int first, int last) {
      for (int i = first; i < last; ++i) {
        if (i + Column::kAhead < last) stored[whole[i + Column::kAhead]]->prefetch();
        double* copy = copies.data() + i * some.size();
        cells[whole[i]] = gather(*stored[whole[i]], some, consecutive, copy);
      }
    });
    visit(begin,
          {static_cast<int>(some.size()), features, cells.data(), stored.data(), some.data()});
  }
}

UnusualCells::UnusualCells(const Cases& cases, Span<const Feature> features)
    : starts_(cases.rows + std::size_t{2}, 0) {
  if (features.empty()) return;
  const Span<const int> rows(cases.table_rows, cases.rows);
  const bool consecutive = are_consecutive(rows);
  const Buffer<double> copy(rows.size());
  const auto for_unusual = [&](auto visit) {
    int index = 0;
    for (const Feature& feature : features) {
      const Column& column = *cases.stored[feature.feature];
      const auto add = [&](std::size_t place, double value) {
        if (value != feature.usual) visit(place, Cell{index, value});
      };
      if (column.sparse && feature.usual == 0) {
        for_entries(column, rows, consecutive, add);
      } else {
        const double* values = gather(column, rows, consecutive, copy.data());
        for (std::size_t place = 0; place < rows.size(); ++place) add(place, values[place]);
      }
      if (++index % 256 == 0) check_cancelled();
    }
  };
  // Filling a case moves the start that lies one place on to where the next case begins.
  for_unusual([&](std::size_t place, Cell /*cell*/) { ++starts_[place + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  cells_.resize(starts_.back());
  for_unusual([&](std::size_t place, Cell cell) { cells_[starts_[place + 1]++] = cell; });
}

}  // namespace featsemble
