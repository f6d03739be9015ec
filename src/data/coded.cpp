#include "data/coded.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/simd.h"

namespace featsemble {

namespace {

// Counting in bytes takes many rows a step, so it wins unless very few rows would be listed.
constexpr int kRowsPerListedRow = 16;

struct Narrow {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(Span<const int> codes, std::uint8_t* bytes) {
    constexpr std::size_t kLanes = Bytes / sizeof(int);
    std::size_t i = 0;
    for (; i + kLanes <= codes.size(); i += kLanes) {
      Vector<int, Bytes> wide;
      load(wide, codes.data() + i);
      store(bytes + i, __builtin_convertvector(wide, Vector<std::uint8_t, kLanes>));
    }
    for (; i < codes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(codes[i]);
  }
};

}  // namespace

Partition::Partition(std::vector<int> row_codes, int codes, Span<const int> row_order)
    : group_of(std::move(row_codes)), rows(group_of.size()), starts{0} {
  std::vector<int> group_of_code(codes, 0);
  for (const int code : group_of) ++group_of_code[code];
  for (int& count : group_of_code) {
    const int group = groups();
    if (count > 0) starts.push_back(starts.back() + count);
    count = group;
  }
  std::vector<int> next = starts;
  for (int& code : group_of) code = group_of_code[code];
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int row = row_order.empty() ? static_cast<int>(i) : row_order[i];
    rows[next[group_of[row]]++] = row;
  }
}

Partition Partition::split_where_changing(const std::vector<int>& row_codes) const {
  Partition parts;
  parts.group_of.resize(rows.size());
  parts.rows = rows;
  int part = -1;
  for (int group = 0; group < groups(); ++group) {
    int code = -1;
    for (int place = starts[group], end = starts[group + 1]; place < end; ++place) {
      const int row = rows[place];
      if (std::exchange(code, row_codes[row]) != row_codes[row]) {
        parts.starts.push_back(place);
        ++part;
      }
      parts.group_of[row] = part;
    }
  }
  parts.starts.push_back(static_cast<int>(rows.size()));
  return parts;
}

const CodedTable& CodedTable::of(const View& view, Discretizer discretizer) {
  return *view.shared<std::shared_ptr<CodedTable>>("coded " + discretizer.key(), [&] {
    return std::make_shared<CodedTable>(view, cut_points(view, discretizer));
  });
}

CodedTable::CodedTable(const View& view, const Cuts& cuts)
    : view_(view),
      first_copy_(view.rows() + 1, 0),
      labels_(view.total_weight()),
      columns_(view.features()),
      information_gains_(view.features()),
      uncertainties_(view.features()),
      lists_(view.features()) {
  std::partial_sum(view.weights().begin(), view.weights().end(), first_copy_.begin() + 1);
  for (int row = 0; row < view.rows(); ++row) {
    std::fill_n(&labels_[first_copy_[row]], view.weights()[row], view.labels()[row]);
  }
  rows_by_class_ = Partition(labels_, view.classes()).rows;
  // Room for bytes is set aside for each feature that might want it.
  byte_starts_.push_back(0);
  for (int feature = 0; feature < view.features(); ++feature) {
    const Column& column = view.column(feature);
    const bool dense = column.nonzero >= view.table().rows() / kRowsPerListedRow;
    const bool wants = column.nominal() ? dense || !column.sparse : dense && !cuts[feature].empty();
    byte_starts_.push_back(byte_starts_.back() + (wants ? rows() : 0));
  }
  bytes_ = Buffer<std::uint8_t>(byte_starts_.back());

  view.for_feature_blocks([&](int begin, int end) {
    LevelReader reader(view, cuts);
    std::vector<int> scratch;
    LevelCounts counts(view);
    for (int feature = begin; feature < end; ++feature) {
      const Levels levels = reader.read(feature);
      counts.count(feature, levels);
      store(feature, repeat_copies(levels, scratch), counts.totals());
      if (!columns_[feature].varies) continue;
      const Information information = counts.information();
      information_gains_[feature] = information.mutual;
      uncertainties_[feature] = information.symmetrical_uncertainty();
    }
  });
}

Levels CodedTable::repeat_copies(const Levels& levels, std::vector<int>& scratch) const {
  if (rows() == view_.rows()) return levels;
  scratch.resize(2 * static_cast<std::size_t>(rows()));
  int* copies = scratch.data();
  int* codes = copies + rows();
  std::size_t count = 0;
  const auto repeat = [&](int row, int code) {
    for (int copy = first_copy_[row]; copy < first_copy_[row + 1]; ++copy) {
      copies[count] = copy;
      codes[count++] = code;
    }
  };
  for (std::size_t i = 0; i < levels.rows.size(); ++i) repeat(levels.rows[i], levels.codes[i]);
  const std::size_t known = count;
  for (const int row : levels.gaps) repeat(row, 0);
  return {
      {copies, known}, {codes, known}, {copies + known, count - known}, levels.usual, levels.count};
}

// `totals` holds the rows of each code.
void CodedTable::store(int feature, const Levels& levels, const std::vector<int>& totals) {
  CodedColumn& column = columns_[feature];
  column.levels = levels.count;
  column.has_gaps = !levels.gaps.empty();
  const auto levels_seen = levels.count - std::count(totals.begin(), totals.end() - 1, 0);
  column.varies = levels_seen > 1;
  column.splits = levels_seen + column.has_gaps > 1;
  column.usual = levels.usual;
  column.margin = view_.xlogx().sum(totals);
  if (levels.count == 1 && !column.has_gaps) return;

  const int listed = rows() - totals[levels.usual];
  if (byte_starts_[feature + 1] > byte_starts_[feature] && !column.has_gaps &&
      levels.count <= kMostByteLevels && listed >= rows() / kRowsPerListedRow) {
    std::uint8_t* bytes = bytes_.data() + byte_starts_[feature];
    column.bytes = bytes;
    if (levels.rows.size() == labels_.size()) return dispatch<Narrow>(levels.codes, bytes);
    std::fill_n(bytes, rows(), levels.usual);
    const int* code = levels.codes.data();
    for (const int row : levels.rows) bytes[row] = static_cast<std::uint8_t>(*code++);
    return;
  }

  // Until its rows are filled in, a code's start is kept in the place of its end.
  std::vector<int>& list = lists_[feature];
  list.resize(totals.size() + 1 + listed);
  int* next = list.data() + 1;
  int* list_rows = next + totals.size();
  for (int code = 0; code < levels.count; ++code) {
    next[code + 1] = next[code] + (code == levels.usual ? 0 : totals[code]);
  }
  for (std::size_t i = 0; i < levels.rows.size(); ++i) {
    if (levels.codes[i] != levels.usual) list_rows[next[levels.codes[i]]++] = levels.rows[i];
  }
  for (const int row : levels.gaps) list_rows[next[levels.count]++] = row;
  column.starts = list.data();
  column.rows = list_rows;
}

void CodedTable::expand(int feature, std::vector<int>& codes) const {
  const CodedColumn& column = columns_[feature];
  if (column.bytes != nullptr) {
    codes.assign(column.bytes, column.bytes + rows());
    return;
  }
  codes.assign(rows(), column.usual);
  for (int code = 0; code <= column.levels; ++code) {
    for (const int row : column.listed(code)) codes[row] = code;
  }
}

Partition CodedTable::partition(int feature) const {
  std::vector<int> codes;
  expand(feature, codes);
  Partition partition(std::move(codes), columns_[feature].levels + 1, rows_by_class_);
  partition.has_gaps = columns_[feature].has_gaps;
  return partition;
}

}  // namespace featsemble
