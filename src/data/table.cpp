#include "data/table.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/error.h"
#include "base/simd.h"

namespace featsemble {

namespace {

struct Census {
  int nonzero = 0;
  int not_finite = 0;
};

struct TakeCensus {
  template <int Bytes>
  FEATSEMBLE_KERNEL Census run(const double* values, int count) {
    constexpr int kLanes = Bytes / sizeof(double);
    Vector<std::int64_t, Bytes> nonzero{};
    Vector<std::int64_t, Bytes> not_finite{};
    int i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      Vector<double, Bytes> value;
      load(value, values + i);
      nonzero -= value != 0;
      not_finite -= value * 0 != 0;
    }
    Census census;
    for (int lane = 0; lane < kLanes; ++lane) {
      census.nonzero += static_cast<int>(nonzero[lane]);
      census.not_finite += static_cast<int>(not_finite[lane]);
    }
    for (; i < count; ++i) {
      census.nonzero += values[i] != 0;
      census.not_finite += !std::isfinite(values[i]);
    }
    return census;
  }
};

}  // namespace

int count_nonzero(Span<const double> values) {
  return dispatch<TakeCensus>(values.data(), static_cast<int>(values.size())).nonzero;
}

double Column::at(int row) const {
  if (!sparse) return entry(row);
  const int* found = std::lower_bound(rows, rows + stored, row);
  return found != rows + stored && *found == row ? entry(static_cast<int>(found - rows)) : 0;
}

int SortOrder::write(Sorter& sorter, Span<const double> values, const int* rows, Entry* out) {
  double previous = -std::numeric_limits<double>::infinity();
  const Span<const int> order = sorter.order(values);
  for (const int position : order) {
    *out++ = 2U * rows[position] + (values[position] > previous);
    previous = values[position];
  }
  const auto is_negative = [&](int position) { return values[position] < 0; };
  return static_cast<int>(std::partition_point(order.begin(), order.end(), is_negative) -
                          order.begin());
}

Table::Table(std::vector<Column> columns, Span<const int> labels)
    : columns_(std::move(columns)), labels_(labels), compacted_(columns_.size()) {
  size_blocks();
  parallel_blocks(this->columns(), columns_per_block_, [this](int begin, int end) {
    for (int index = begin; index < end; ++index) {
      if (index + Column::kAhead < end) columns_[index + Column::kAhead].prefetch();
      inspect(index);
      const Column& column = columns_[index];
      if (!column.sparse && !column.nominal() && column.nonzero <= rows() / 4) compact(index);
    }
  });
  size_blocks();
}

void Table::size_blocks() {
  constexpr double kLeastCells = 1 << 15;
  constexpr double kMostCells = 1 << 22;
  constexpr double kOverhead = 16;
  cells_ = 0;
  for (const Column& column : columns_) cells_ += column.stored;
  const double cells = cells_ + kOverhead * (columns() + 1.0);
  // Each block makes buffers as long as the rows, so it should have the cells of several columns.
  const double wanted = std::clamp(std::min(8.0 * rows(), cells / 16), kLeastCells, kMostCells);
  columns_per_block_ = 1 + static_cast<int>(wanted * columns() / cells);
}

void Table::inspect(int index) {
  Column& column = columns_[index];
  if (column.integers == nullptr) {
    const Census census = dispatch<TakeCensus>(column.reals, column.stored);
    column.nonzero = census.nonzero;
    column.gaps = census.not_finite;
    for (int i = 0; column.gaps > 0 && i < column.stored; ++i) {
      if (!std::isinf(column.reals[i])) continue;
      const std::string row = std::to_string(column.row_of(i) + 1);
      throw InputError("has an infinite value in row " + row + ". Make it finite or `NA`.", index);
    }
    return;
  }
  int nonzero = 0;
  int gaps = 0;
  int valid_codes = 0;
  for (const int value : Span<const int>(column.integers, column.stored)) {
    nonzero += value != 0;
    gaps += value == Column::kMissingInteger;
    valid_codes += static_cast<unsigned>(value) < static_cast<unsigned>(column.codes);
  }
  if (column.nominal() && valid_codes + gaps != column.stored) {
    throw InputError("is a damaged factor: it has codes without a level.", index);
  }
  column.nonzero = nonzero;
  column.gaps = gaps;
}

// Stores a dense column that is mostly zero as a sparse one, so that later passes skip the zeros.
void Table::compact(int index) {
  Column& column = columns_[index];
  auto compacted = std::make_unique<Compacted>();
  compacted->rows.resize(column.nonzero + 1);
  compacted->values.resize(column.nonzero);
  int* rows = compacted->rows.data();
  const auto list_rows = [&](const auto* values) {
    for (int row = 0, found = 0; found < column.nonzero; ++row) {
      rows[found] = row;
      found += values[row] != 0;
    }
  };
  column.integers == nullptr ? list_rows(column.reals) : list_rows(column.integers);
  for (int i = 0; i < column.nonzero; ++i) compacted->values[i] = column.entry(rows[i]);
  column.reals = compacted->values.data();
  column.integers = nullptr;
  column.rows = rows;
  column.stored = column.nonzero;
  column.sparse = true;
  compacted_[index] = std::move(compacted);
}

void Table::hold_copies(double bytes, const std::function<void()>& work) const {
  constexpr double kNotWorthCounting = 0x1p23;
  if (bytes < kNotWorthCounting) return work();
  copies_.run(bytes / std::max(0.75 * sizeof(double) * cells_, 0x1p29), work);
}

SortOrder Table::order(int index) const {
  const Orders& orders = orders_.get([this] { return sort_columns(); });
  const SortOrder::Entry* entries = orders.entries.data() + orders.starts[index];
  const auto gaps = static_cast<std::size_t>(columns_[index].gaps);
  const std::size_t known = columns_[index].nonzero - gaps;
  return {{entries, known}, orders.negatives[index], {entries + known, gaps}};
}

Table::Orders Table::sort_columns() const {
  Orders orders;
  std::size_t total = 0;
  for (const Column& column : columns_) {
    orders.starts.push_back(total);
    if (!column.nominal()) total += column.nonzero;
  }
  orders.entries = Buffer<SortOrder::Entry>(total);
  orders.negatives.resize(columns_.size());

  parallel_blocks(columns(), columns_per_block_, [&](int begin, int end) {
    Sorter sorter;
    const Buffer<double> values(rows() + std::size_t{1});
    const Buffer<int> value_rows(rows() + std::size_t{1});
    const Buffer<SortOrder::Entry> gap_rows(rows() + std::size_t{1});
    for (int index = begin; index < end; ++index) {
      if (index + Column::kAhead < end) columns_[index + Column::kAhead].prefetch();
      const Column column = columns_[index];
      if (column.nominal()) continue;
      SortOrder::Entry* entries = orders.entries.data() + orders.starts[index];
      std::size_t missing = 0;
      std::size_t known = 0;
      for (int i = 0; i < column.stored; ++i) {
        const double value = column.entry(i);
        values[known] = value;
        value_rows[known] = column.row_of(i);
        known += static_cast<int>(is_nonzero(value)) & static_cast<int>(!std::isnan(value));
        gap_rows[missing] = 2U * column.row_of(i);
        missing += std::isnan(value);
      }
      std::copy_n(gap_rows.data(), missing, entries + known);
      orders.negatives[index] =
          SortOrder::write(sorter, {values.data(), known}, value_rows.data(), entries);
    }
  });
  return orders;
}

}  // namespace featsemble
