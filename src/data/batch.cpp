#include "data/batch.h"

#include <algorithm>
#include <mutex>

#include "base/simd.h"
#include "data/sparse_crossing.h"

namespace featsemble {

namespace {

using Sum = XLogX::Sum;
constexpr int kWidth = Batch::kWidth;
constexpr int kRowsPerSubtask = 1 << 12;

// A batch's codes. If it is not full, a row's spare lanes hold the codes that follow.
struct ByRow {
  const std::uint8_t* codes;
  std::size_t stride;

  const std::uint8_t* operator[](int row) const { return codes + row * stride; }
};

// For small groups, comparing each row with the others beats counting each level. A row that has
// the level of k earlier ones adds steps[k] to the sum of xlogx, so it is enough to tally the k.
class Repeats {
 public:
  static constexpr std::size_t kMostRows = 16;

  template <int Bytes>
  [[gnu::always_inline]] void add(ByRow by_row, Span<const int> rows, const XLogX& xlogx,
                                  Sum* sums) {
    using Codes = Vector<std::uint8_t, Bytes>;
    if (rows_ + rows.size() > UINT8_MAX) settle(xlogx, sums);
    rows_ += rows.size();
    largest_ = std::max(largest_, rows.size());
    for (int offset = 0; offset < kWidth; offset += Bytes) {
      for (std::size_t i = 1; i < rows.size(); ++i) {
        Codes own, other, tally, earlier{};
        load(own, by_row[rows[i]] + offset);
        for (std::size_t j = 0; j < i; ++j) {
          load(other, by_row[rows[j]] + offset);
          earlier -= reinterpret_cast<Codes>(own == other);
        }
        for (std::size_t k = 1; k <= i; ++k) {
          earlier -= 1;
          load(tally, &tallies_[k][offset]);
          store(&tallies_[k][offset], tally - reinterpret_cast<Codes>(earlier == 0));
        }
      }
    }
  }

  [[gnu::always_inline]] void settle(const XLogX& xlogx, Sum* __restrict sums) {
    for (std::size_t k = 1; k < largest_; ++k) {
      const Sum step = xlogx.steps()[k];
      for (int lane = 0; lane < kWidth; ++lane) sums[lane] += tallies_[k][lane] * step;
      tallies_[k].fill(0);
    }
    rows_ = largest_ = 0;
  }

 private:
  alignas(kWidth) std::array<Batch::Lanes<std::uint8_t>, kMostRows> tallies_{};
  std::size_t rows_ = 0;
  std::size_t largest_ = 0;
};

// Adds to each lane's sum the xlogx of its count of each level in each group.
struct SumByteCells {
  static constexpr int kMostByteCount = 255;

  // Counts `Levels` levels from `first` on in up to 255 rows.
  template <int Bytes, int Levels>
  FEATSEMBLE_KERNEL void count(ByRow by_row, Span<const int> rows, int first,
                               std::uint8_t* counts) {
    using Codes = Vector<std::uint8_t, Bytes>;
    for (int offset = 0; offset < kWidth; offset += Bytes) {
      Codes totals[Levels] = {};
      for (const int row : rows) {
        Codes codes;
        load(codes, by_row[row] + offset);
        FEATSEMBLE_UNROLL
        for (int i = 0; i < Levels; ++i) {
          const auto level = static_cast<std::uint8_t>(first + i);
          // The widest vectors add under a mask.
          if constexpr (Bytes == 64) {
            totals[i] = codes == level ? totals[i] + 1 : totals[i];
          } else {
            totals[i] -= reinterpret_cast<Codes>(codes == level);
          }
        }
      }
      FEATSEMBLE_UNROLL
      for (int i = 0; i < Levels; ++i) store(counts + (first + i) * kWidth + offset, totals[i]);
    }
  }

  template <int Bytes>
  FEATSEMBLE_KERNEL void count_all(ByRow by_row, Span<const int> rows, int levels,
                                   std::uint8_t* counts) {
    const int last = levels - 1;
    int level = 0;
    if constexpr (Bytes == 64) {
      for (; last - level >= 9; level += 9) count<Bytes, 9>(by_row, rows, level, counts);
    }
    for (; last - level >= 5; level += 5) count<Bytes, 5>(by_row, rows, level, counts);
    for (; last - level >= 3; level += 4) count<Bytes, 4>(by_row, rows, level, counts);
    for (; last - level >= 1; level += 2) count<Bytes, 2>(by_row, rows, level, counts);
    // The last level has the rest of the rows.
    using Counts = Vector<std::uint8_t, Bytes>;
    for (int offset = 0; offset < kWidth; offset += Bytes) {
      Counts rest = Counts{} + static_cast<std::uint8_t>(rows.size());
      for (level = 0; level < last; ++level) {
        Counts own;
        load(own, counts + level * kWidth + offset);
        rest -= own;
      }
      store(counts + last * kWidth + offset, rest);
    }
  }

  FEATSEMBLE_KERNEL void add_level(const std::uint8_t* __restrict counts, int* __restrict totals) {
    for (int lane = 0; lane < kWidth; ++lane) totals[lane] += counts[lane];
  }

  template <class Count>
  FEATSEMBLE_KERNEL void look_up(const Count* counts, int levels, int lanes, const Sum* xlogx,
                                 Sum* sums) {
    constexpr int kTogether = 8;
    for (int lane = 0; lane < lanes; lane += kTogether) {
      Sum totals[kTogether];
      std::copy_n(sums + lane, kTogether, totals);
      for (int level = 0; level < levels; ++level) {
        FEATSEMBLE_UNROLL
        for (int i = 0; i < kTogether; ++i) totals[i] += xlogx[counts[level * kWidth + lane + i]];
      }
      std::copy_n(totals, kTogether, sums + lane);
    }
  }

  template <int Bytes>
  FEATSEMBLE_KERNEL void run(ByRow by_row, int lanes, int levels, const Partition* partition,
                             int first_group, int last_group, const XLogX* table, Sum* sums) {
    const Sum* xlogx = table->values();
    Repeats repeats;
    constexpr int kCells = (CodedTable::kMostByteLevels + 1) * kWidth;
    alignas(kWidth) std::uint8_t counts[kCells];
    alignas(kWidth) int totals[kCells];
    for (int group = first_group; group < last_group; ++group) {
      const Span<const int> rows = partition->members(group);
      if (rows.size() <= std::min<std::size_t>(Repeats::kMostRows, 2 * levels)) {
        repeats.add<Bytes>(by_row, rows, *table, sums);
        continue;
      }
      if (rows.size() <= kMostByteCount) {
        count_all<Bytes>(by_row, rows, levels, counts);
        look_up(counts, levels, lanes, xlogx, sums);
        continue;
      }
      std::fill_n(totals, levels * kWidth, 0);
      for (std::size_t begin = 0; begin < rows.size(); begin += kMostByteCount) {
        const std::size_t end = std::min(begin + kMostByteCount, rows.size());
        count_all<Bytes>(by_row, rows.slice(begin, end), levels, counts);
        for (int cell = 0; cell < levels * kWidth; cell += kWidth) {
          add_level(counts + cell, totals + cell);
        }
      }
      look_up(totals, levels, lanes, xlogx, sums);
    }
    repeats.settle(*table, sums);
  }
};

}  // namespace

Partner::Partner(Partition partition, const XLogX& xlogx) : partition(std::move(partition)) {
  for (int group = 0; group < this->partition.groups(); ++group) {
    margin += xlogx[this->partition.size(group)];
  }
}

std::vector<Batch> Batch::deal(const CodedTable& table, const std::vector<int>& features) {
  std::vector<Batch> batches;
  std::array<int, 2> filling{-1, -1};  // for listed and for byte features
  for (const int feature : features) {
    const CodedColumn& column = table[feature];
    const bool in_bytes = column.bytes != nullptr;
    int& index = filling[in_bytes];
    if (index < 0 || batches[index].size() == kWidth) {
      index = static_cast<int>(batches.size());
      batches.push_back(Batch(table));
      batches.back().features_.reserve(kWidth);
    }
    Batch& batch = batches[index];
    batch.features_.push_back(feature);
    batch.in_bytes_ = in_bytes;
    batch.levels_ = std::max(batch.levels_, column.levels);
  }
  return batches;
}

void Batch::lay_out_bytes() {
  constexpr int kRowsAtOnce = 256;
  const int rows = table_->rows();
  const std::size_t stride = size();
  by_row_ = Buffer<std::uint8_t>(rows * stride + kWidth);
  std::fill_n(&by_row_[rows * stride], kWidth, 0);
  parallel_blocks(rows, kRowsPerSubtask, [&](int first, int last) {
    for (int begin = first; begin < last; begin += kRowsAtOnce) {
      const int count = std::min(kRowsAtOnce, last - begin);
      std::uint8_t* out = by_row_.data() + begin * stride;
      for (int lane = 0; lane < size(); ++lane) {
        const std::uint8_t* codes = (*table_)[features_[lane]].bytes + begin;
        FEATSEMBLE_UNROLL
        for (int row = 0; row < count; ++row) out[row * stride + lane] = codes[row];
      }
    }
  });
}

void Batch::sum_cells(const Partner& partner, Lanes<Sum>& out) {
  check_cancelled();
  out.fill(0);
  if (!in_bytes_) return sum_listed_cells(partner, out);
  if (by_row_.data() == nullptr) lay_out_bytes();
  const Partition& partition = partner.partition;
  const auto add_groups = [&](int begin, int end, Lanes<Sum>& sums) {
    dispatch<SumByteCells>(ByRow{by_row_.data(), features_.size()}, size(), levels_, &partition,
                           begin, end, &table_->view().xlogx(), sums.data());
  };
  if (table_->rows() < 2 * kRowsPerSubtask) return add_groups(0, partition.groups(), out);
  // Tall data may have too few batches for the threads. The sums are exact in any order.
  std::mutex mutex;
  const auto block = std::int64_t{kRowsPerSubtask} * partition.groups() / table_->rows();
  parallel_blocks(partition.groups(), static_cast<int>(block), [&](int begin, int end) {
    Lanes<Sum> sums{};
    add_groups(begin, end, sums);
    const std::lock_guard<std::mutex> lock(mutex);
    for (int lane = 0; lane < kWidth; ++lane) out[lane] += sums[lane];
  });
}

// Starts with every row at the usual level, and moves the listed rows out one at a time.
void Batch::sum_listed_cells(const Partner& partner, Lanes<Sum>& out) const {
  const Sum* steps = table_->view().xlogx().steps();
  const Partition& partition = partner.partition;
  const int* group_of = partition.group_of.data();
  std::vector<int> in_level(partition.groups(), 0);
  std::vector<int> in_usual(partition.groups());
  for (int group = 0; group < partition.groups(); ++group) in_usual[group] = partition.size(group);

  for (int lane = 0; lane < size(); ++lane) {
    const CodedColumn& column = (*table_)[features_[lane]];
    if (is_retired(lane) || column.has_gaps) continue;
    Sum sum = partner.margin;
    const auto undo = [&](Span<const int> rows, auto reset) {
      if (rows.size() < in_level.size()) {
        for (const int row : rows) reset(group_of[row]);
      } else {
        for (int group = 0; group < partition.groups(); ++group) reset(group);
      }
    };
    for (int code = 0; code <= column.levels; ++code) {
      for (const int row : column.listed(code)) {
        sum += steps[in_level[group_of[row]]++] - steps[--in_usual[group_of[row]]];
      }
      undo(column.listed(code), [&](int group) { in_level[group] = 0; });
    }
    undo({column.rows, static_cast<std::size_t>(column.starts[column.levels + 1])},
         [&](int group) { in_usual[group] = partition.size(group); });
    out[lane] = sum;
  }
}

void Batch::cross(const Partner& partner, Lanes<Information>& out) {
  const XLogX& xlogx = table_->view().xlogx();
  Lanes<Sum> cells{};
  if (!partner.partition.has_gaps) sum_cells(partner, cells);
  Contingency counts;
  for (int lane = 0; lane < size(); ++lane) {
    if (is_retired(lane)) continue;
    const CodedColumn& column = (*table_)[features_[lane]];
    out[lane] =
        column.has_gaps || partner.partition.has_gaps
            ? cross_with_gaps(features_[lane], partner.partition, counts)
            : information_from(xlogx, table_->rows(), column.margin, partner.margin, cells[lane]);
  }
}

Information Batch::cross_with_gaps(int feature, const Partition& other, Contingency& counts) const {
  check_cancelled();
  const View& view = table_->view();
  const CodedColumn& column = (*table_)[feature];
  constexpr double kMostCellsPerRow = 2;
  if (1.0 * column.levels * other.groups() > kMostCellsPerRow * table_->rows()) {
    std::vector<int> codes;
    table_->expand(feature, codes);
    return cross_sparsely(codes, column.levels, other, view.xlogx());
  }
  counts.reset(column.levels, other.groups() - other.has_gaps, view.sample().columns[feature]);
  if (column.bytes != nullptr) {
    for (int row = 0; row < table_->rows(); ++row)
      ++counts.at(column.bytes[row], other.group_of[row]);
  } else {
    for (int code = 0; code <= column.levels; ++code) {
      for (const int row : column.listed(code)) ++counts.at(code, other.group_of[row]);
    }
    for (int group = 0; group < other.groups(); ++group) {
      double unlisted = other.size(group);
      for (int code = 0; code <= column.levels; ++code) unlisted -= counts.at(code, group);
      counts.at(column.usual, group) = unlisted;
    }
  }
  counts.spread_gaps();
  return counts.information(view.xlogx());
}

}  // namespace featsemble
