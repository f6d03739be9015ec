#pragma once

#include <cstdint>
#include <vector>

#include "base/span.h"
#include "data/coded.h"

namespace featsemble {

// Counts the rows that are outside the majority class of their pattern.
class InconsistencyCounter {
 public:
  // `rows` must come class by class, and pattern_of(row) is a hash.
  template <class Pattern>
  int count(Span<const int> rows, const std::vector<int>& labels, Pattern pattern_of) {
    std::size_t size = 8;
    while (size < 2 * rows.size()) size *= 2;
    slots_.assign(size, {});
    int majority = 0;
    for (const int row : rows) {
      Slot& slot = find(pattern_of(row));
      slot.in_class = slot.label == labels[row] ? slot.in_class + 1 : 1;
      slot.label = labels[row];
      majority += slot.in_class > slot.most;
      slot.most += slot.in_class > slot.most;
      ++slot.rows;
    }
    return static_cast<int>(rows.size()) - majority;
  }

  // Whether a pattern of the last count had several classes.
  bool is_mixed(std::uint64_t pattern) {
    const Slot& slot = find(pattern);
    return slot.most < slot.rows;
  }

 private:
  struct Slot {
    std::uint64_t pattern = 0;
    int rows = 0;
    int most = 0;  // in any one class
    int label = -1;
    int in_class = 0;
  };

  Slot& find(std::uint64_t pattern) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t i = pattern & mask;
    while (slots_[i].rows != 0 && slots_[i].pattern != pattern) i = (i + 1) & mask;
    slots_[i].pattern = pattern;
    return slots_[i];
  }

  std::vector<Slot> slots_;
};

// Each row's pattern over a set of features, where a gap is a level like any other. A pattern is a
// sum of 64-bit hashes, so a feature leaves as cheaply as it joins. Two different patterns coincide
// with probability 2^-64.
class Patterns {
 public:
  explicit Patterns(const CodedTable& table);

  void add(int feature) { shift(feature, 1, patterns_); }

  // Removes features, if that makes at most `allowed` more rows inconsistent.
  bool try_to_remove(Span<const int> features, double allowed);

  // The number of rows outside the majority class of their pattern.
  int inconsistency();

  // The same for each of `features` added in turn, computed as subtasks.
  std::vector<int> inconsistency_with_each(const std::vector<int>& features);

 private:
  void hash_codes(int feature, std::vector<std::uint64_t>& hashes) const;
  void shift(int feature, std::uint64_t sign, std::vector<std::uint64_t>& patterns);

  const CodedTable& table_;
  std::vector<int> rows_by_class_;
  std::vector<std::uint64_t> patterns_;
  std::vector<std::uint64_t> trial_;
  std::vector<int> merging_;
  std::vector<std::uint64_t> hashes_;
  InconsistencyCounter counter_;
};

}  // namespace featsemble
