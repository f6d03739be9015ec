#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "base/sort.h"
#include "base/span.h"
#include "data/view.h"

namespace featsemble {

// A feature as trees see it. Each row has a rank: the place of its value among the distinct ones,
// or its level's number. If there are gaps, they have rank 0.
class RankedColumn {
 public:
  struct Entry {
    int row;
    int rank;
  };

  struct Shape {
    int ranks = 1;
    int usual = 0;  // the rank of rows without an entry
    bool has_gaps = false;
    bool ordered = true;  // false for a factor, unless its ranks can be split in one way only
  };

  RankedColumn() = default;
  // The entries may come in any order, and none has the usual rank.
  RankedColumn(const Shape& shape, int rows, Span<const Entry> entries);

  const Shape& shape() const { return shape_; }
  // A sparse column keeps its entries, by row. Any other has a rank for each row.
  bool sparse() const { return width_ == 0; }
  const std::vector<Entry>& entries() const { return entries_; }

  // Calls use(rank_of), where rank_of(row) is compiled for this column's storage.
  template <class Use>
  auto with_ranks(Use use) const {
    if (width_ == 1) return use(Packed<std::uint8_t>{packed_.data()});
    if (width_ == 2) return use(Packed<std::uint16_t>{packed_.data()});
    if (width_ == 4) return use(Packed<int>{packed_.data()});
    return use([this](int row) { return search(row); });
  }

  int rank(int row) const {
    return with_ranks([row](auto rank_of) { return rank_of(row); });
  }

  // Starts to fetch the ranks of a short, dense column.
  [[gnu::always_inline]] void prefetch() const {
    __builtin_prefetch(packed_.data());
    __builtin_prefetch(packed_.data() + packed_.size() / 2);
    __builtin_prefetch(&packed_.back());
  }

  // Equal for columns that have the same ranks.
  std::uint64_t hash() const;

 private:
  template <class T>
  struct Packed {
    const std::uint8_t* bytes;
    int operator()(int row) const {
      T rank;
      std::memcpy(&rank, bytes + sizeof rank * static_cast<unsigned>(row), sizeof rank);
      return rank;
    }
  };

  template <class T>
  void pack(int rows, Span<const Entry> entries);

  int search(int row) const {
    if (entries_.empty()) return shape_.usual;
    const Entry& entry = last_up_to<Entry>(entries_, row, [](const Entry& own) { return own.row; });
    return entry.row == row ? entry.rank : shape_.usual;
  }

  Shape shape_;
  int width_ = 0;  // bytes to a rank
  std::vector<std::uint8_t> packed_;
  std::vector<Entry> entries_;
};

// The features of a view. Selectors and models on one view share them.
const std::vector<RankedColumn>& ranked_columns(const View& view);

}  // namespace featsemble
