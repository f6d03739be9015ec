#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

#include "base/buffer.h"
#include "base/sort.h"
#include "base/span.h"
#include "base/threads.h"

namespace featsemble {

// A test of the bits, which in a tight loop is much quicker than `!= 0`.
inline bool is_nonzero(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return (bits << 1) != 0;
}

// Gaps are among them.
int count_nonzero(Span<const double> values);

// A column as the caller stores it: doubles or integers, in every row or in listed rows with zero
// elsewhere. A gap is NaN or kMissingInteger. Algorithms read it through a ColumnReader.
struct Column {
  static constexpr int kMissingInteger = std::numeric_limits<int>::min();

  const double* reals = nullptr;
  const int* integers = nullptr;
  const int* rows = nullptr;  // ascending
  int stored = 0;
  bool sparse = false;
  int codes = 0;  // nominal columns hold integers from 0 to codes - 1; 0 marks a numeric column

  // The Table counts these.
  int nonzero = 0;  // gaps included
  int gaps = 0;

  // How many columns ahead a loop over them should prefetch.
  static constexpr int kAhead = 4;

  bool nominal() const { return codes > 0; }
  int row_of(int entry) const { return sparse ? rows[entry] : entry; }
  double entry(int i) const {
    if (integers == nullptr) return reals[i];
    return integers[i] == kMissingInteger ? std::numeric_limits<double>::quiet_NaN() : integers[i];
  }
  double at(int row) const;

  // Short columns, read here and there, end before the processor has seen where to read ahead. GCC
  // drops a call that only prefetches, unless it is inlined.
  [[gnu::always_inline]] void prefetch() const {
    constexpr std::size_t kLine = 64;
    const void* start = integers == nullptr ? static_cast<const void*>(reals) : integers;
    const std::size_t bytes = stored * (integers == nullptr ? sizeof *reals : sizeof *integers);
    for (std::size_t end = std::min(bytes, 16 * kLine); end > 0; end -= std::min(end, kLine)) {
      __builtin_prefetch(static_cast<const char*>(start) + end - 1);
    }
    __builtin_prefetch(start);
  }
};

// The rows of a numeric column by ascending value. Zeros are left out, and belong after the
// negative entries.
struct SortOrder {
  // An entry is twice the row, plus one if its value differs from the one before.
  using Entry = std::uint32_t;
  static int row(Entry entry) { return static_cast<int>(entry >> 1); }
  static bool is_new_value(Entry entry) { return (entry & 1U) != 0; }

  Span<const Entry> entries;
  int negatives = 0;
  Span<const Entry> gaps;

  // Writes the entries of non-zero `values`, which lie in `rows`. Returns how many are negative.
  static int write(Sorter& sorter, Span<const double> values, const int* rows, Entry* out);
};

// The data of one call, read-only and shared by every task. It points into the caller's memory.
// Columns come in the byte order of their names, so that their given order cannot matter.
class Table {
 public:
  // Labels are codes from 0; only a sample's rows need a valid one. Throws InputError if a column
  // holds an infinite value or a bad code.
  Table(std::vector<Column> columns, Span<const int> labels);

  int rows() const { return static_cast<int>(labels_.size()); }
  int columns() const { return static_cast<int>(columns_.size()); }
  const Column& column(int index) const { return columns_[index]; }
  int label(int row) const { return labels_[row]; }

  // How many columns make a subtask worth handing out.
  int columns_per_block() const { return columns_per_block_; }

  // The first call sorts every column, for all samples. An order leaks nothing from other rows,
  // since a sample skips them.
  SortOrder order(int index) const;

  // Runs work that holds `bytes` of copies. Together, such work holds at most three quarters of
  // what the table's cells take as doubles, or 512 MB, unless one piece needs more.
  void hold_copies(double bytes, const std::function<void()>& work) const;

 private:
  struct Compacted {
    std::vector<int> rows;
    std::vector<double> values;
  };
  struct Orders {
    Buffer<SortOrder::Entry> entries;
    std::vector<std::size_t> starts;
    std::vector<int> negatives;
  };

  void inspect(int index);
  void compact(int index);
  void size_blocks();
  Orders sort_columns() const;

  std::vector<Column> columns_;
  Span<const int> labels_;
  std::vector<std::unique_ptr<Compacted>> compacted_;
  int columns_per_block_ = 1;
  double cells_ = 0;  // stored
  Lazy<Orders> orders_;
  mutable Allowance copies_;
};

}  // namespace featsemble
