#include "data/patterns.h"

#include <algorithm>
#include <array>

#include "base/random.h"

namespace featsemble {

Patterns::Patterns(const CodedTable& table)
    : table_(table),
      rows_by_class_(Partition(table.labels(), table.view().classes()).rows),
      patterns_(table.rows(), 0) {}

// The usual level hashes to zero, so rows that a column does not list need no visit.
void Patterns::hash_codes(int feature, std::vector<std::uint64_t>& hashes) const {
  const CodedColumn& column = table_[feature];
  Random random(mix(0, feature));
  hashes.resize(column.levels + 1);
  for (std::uint64_t& hash : hashes) hash = random.bits();
  hashes[column.usual] = 0;
}

void Patterns::shift(int feature, std::uint64_t sign, std::vector<std::uint64_t>& patterns) {
  check_cancelled();
  const CodedColumn& column = table_[feature];
  hash_codes(feature, hashes_);
  for (std::uint64_t& hash : hashes_) hash *= sign;
  if (column.bytes != nullptr) {
    const std::uint64_t* hashes = hashes_.data();
    const std::uint8_t* code = column.bytes;
    for (std::uint64_t& pattern : patterns) pattern += hashes[*code++];
    return;
  }
  for (int code = 0; code <= column.levels; ++code) {
    for (const int row : column.listed(code)) patterns[row] += hashes_[code];
  }
}

bool Patterns::try_to_remove(Span<const int> features, double allowed) {
  trial_ = patterns_;
  for (const int feature : features) shift(feature, ~std::uint64_t{0}, trial_);

  // Patterns can only merge, and only with that of a row whose hash has changed. A filter on the
  // top bits finds those, and perhaps a few other whole patterns, which add the same to each count.
  constexpr int kShift = 52;
  std::array<bool, (1U << (64 - kShift))> has_moved{};
  for (std::size_t row = 0; row < trial_.size(); ++row) {
    if (trial_[row] != patterns_[row]) has_moved[trial_[row] >> kShift] = true;
  }
  merging_.clear();
  for (const int row : rows_by_class_) {
    if (has_moved[trial_[row] >> kShift]) merging_.push_back(row);
  }
  const auto count = [&](const std::vector<std::uint64_t>& patterns) {
    return counter_.count(merging_, table_.labels(), [&](int row) { return patterns[row]; });
  };
  const int after = count(trial_);
  if (after > allowed && after - count(patterns_) > allowed) return false;
  patterns_.swap(trial_);
  return true;
}

int Patterns::inconsistency() {
  return counter_.count(rows_by_class_, table_.labels(),
                        [this](int row) { return patterns_[row]; });
}

std::vector<int> Patterns::inconsistency_with_each(const std::vector<int>& features) {
  // A pattern with one class stays consistent however it is split.
  const int before = inconsistency();
  std::vector<int> mixed;
  std::vector<char> is_mixed(table_.rows(), 0);
  for (const int row : rows_by_class_) {
    is_mixed[row] = static_cast<char>(counter_.is_mixed(patterns_[row]));
    if (is_mixed[row] != 0) mixed.push_back(row);
  }
  const auto is_untouched = [&](const CodedColumn& column) {
    return column.bytes == nullptr &&
           std::none_of(column.rows, column.rows + column.starts[column.levels + 1],
                        [&](int row) { return is_mixed[row] != 0; });
  };

  std::vector<int> result(features.size(), before);
  const int block = 1 + (1 << 14) / table_.rows();
  parallel_blocks(static_cast<int>(features.size()), block, [&](int begin, int end) {
    InconsistencyCounter counter;
    std::vector<std::uint64_t> hashes;
    std::vector<int> codes;
    for (int i = begin; i < end; ++i) {
      if (is_untouched(table_[features[i]])) continue;
      hash_codes(features[i], hashes);
      table_.expand(features[i], codes);
      result[i] = counter.count(mixed, table_.labels(),
                                [&](int row) { return patterns_[row] + hashes[codes[row]]; });
    }
  });
  return result;
}

}  // namespace featsemble
