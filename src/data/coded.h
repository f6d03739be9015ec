#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/buffer.h"
#include "data/discretize.h"
#include "data/level_counts.h"
#include "data/view.h"

namespace featsemble {

// Rows sorted into groups, by the level of a variable or by the pattern of several.
struct Partition {
  Partition() = default;
  // From each row's code, below `codes`. Empty groups are left out; the rest keep their order.
  // Within a group the rows ascend, or come as in `row_order`.
  Partition(std::vector<int> row_codes, int codes, Span<const int> row_order = {});

  int groups() const { return static_cast<int>(starts.size()) - 1; }
  int size(int group) const { return starts[group + 1] - starts[group]; }
  Span<const int> members(int group) const {
    return Span<const int>(rows).slice(starts[group], starts[group + 1]);
  }
  // Splits each group wherever another variable changes from one of its rows to the next.
  Partition split_where_changing(const std::vector<int>& row_codes) const;

  std::vector<int> group_of;  // by row
  std::vector<int> rows;      // by group
  std::vector<int> starts;    // of each group in `rows`, and the end
  bool has_gaps = false;      // if so, the last group holds them
};

// One discretised feature. It is stored as a byte for each row if it has few levels, no gaps and
// no overwhelming level. Otherwise it lists the rows of each level but the usual one.
struct CodedColumn {
  static constexpr std::array<int, 3> kNothingListed{};

  int levels = 1;  // some may be empty; a gap has the code `levels`
  bool has_gaps = false;
  bool varies = false;    // two levels or more have rows
  bool splits = false;    // so do two codes or more, counting that of gaps
  XLogX::Sum margin = 0;  // xlogx summed over the rows of each code

  const std::uint8_t* bytes = nullptr;
  int usual = 0;
  const int* starts = kNothingListed.data();  // of the codes 0, ..., levels in `rows`, and the end
  const int* rows = nullptr;

  Span<const int> listed(int code) const {
    return {rows + starts[code], static_cast<std::size_t>(starts[code + 1] - starts[code])};
  }
};

// A view's features, discretised, for searches that look at them again and again. Here each copy
// of a row is a row of its own, so nothing that counts these rows needs weights.
class CodedTable {
 public:
  static constexpr int kMostByteLevels = 32;

  // Selectors on one view share the table.
  static const CodedTable& of(const View& view, Discretizer discretizer);

  const View& view() const { return view_; }
  int rows() const { return view_.total_weight(); }
  const std::vector<int>& labels() const { return labels_; }
  const CodedColumn& operator[](int feature) const { return columns_[feature]; }

  // Of each feature with the class, with its gaps spread.
  const std::vector<double>& information_gains() const { return information_gains_; }
  const std::vector<double>& uncertainties() const { return uncertainties_; }  // symmetrical

  // Writes each row's code.
  void expand(int feature, std::vector<int>& codes) const;
  // Within a group, the rows come class by class.
  Partition partition(int feature) const;

  CodedTable(const View& view, const Cuts& cuts);

 private:
  Levels repeat_copies(const Levels& levels, std::vector<int>& scratch) const;
  void store(int feature, const Levels& levels, const std::vector<int>& totals);

  const View& view_;
  std::vector<int> first_copy_;  // by row of the view, and the end
  std::vector<int> labels_;
  std::vector<int> rows_by_class_;
  std::vector<CodedColumn> columns_;
  std::vector<double> information_gains_;
  std::vector<double> uncertainties_;
  std::vector<std::size_t> byte_starts_;
  Buffer<std::uint8_t> bytes_;
  std::vector<std::vector<int>> lists_;
};

}  // namespace featsemble
