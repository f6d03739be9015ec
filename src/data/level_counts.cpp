#include "data/level_counts.h"

#include <algorithm>
#include <numeric>

namespace featsemble {

void LevelCounts::count(int feature, const Levels& levels) {
  const std::size_t classes = view_.classes();
  column_ = view_.sample().columns[feature];
  levels_ = levels.count;
  Contingency::check_size(levels_, view_.classes(), column_);
  counts_.assign((levels_ + 1) * classes, 0);
  totals_.resize(levels_ + 1);

  const int* labels = view_.labels().data();
  const int* weights = view_.weights().data();
  int* counts = counts_.data();
  const int* code = levels.codes.data();
  if (levels.rows.size() == static_cast<std::size_t>(view_.total_weight())) {
    // Neighbouring rows often share a cell, so two distant stretches are counted side by side.
    const std::size_t half = levels.rows.size() / 2;
    for (std::size_t row = 0; row < half; ++row) {
      ++counts[code[row] * classes + labels[row]];
      ++counts[code[half + row] * classes + labels[half + row]];
    }
    if (levels.rows.size() % 2 == 1) ++counts[code[2 * half] * classes + labels[2 * half]];
  } else {
    for (const int row : levels.rows) counts[*code++ * classes + labels[row]] += weights[row];
    for (const int row : levels.gaps) counts[levels_ * classes + labels[row]] += weights[row];
    for (std::size_t label = 0; label < classes; ++label) {
      int unlisted = view_.class_weights()[label];
      for (std::size_t cell = label; cell < counts_.size(); cell += classes)
        unlisted -= counts[cell];
      counts[levels.usual * classes + label] += unlisted;
    }
  }
  for (int& total : totals_) {
    total = std::accumulate(counts, counts + classes, 0);
    counts += classes;
  }
}

void LevelCounts::count_nominal(int feature, const Cells& cells) {
  const std::vector<int> codes(cells.values.begin(), cells.values.end());
  count(feature, {cells.rows, codes, cells.gaps, 0, std::max(cells.levels, 1)});
}

Contingency& LevelCounts::table() {
  table_.reset(levels_, view_.classes(), column_);
  const int* count = counts_.data();
  for (int level = 0; level <= levels_; ++level) {
    for (int label = 0; label < view_.classes(); ++label) table_.at(level, label) = *count++;
  }
  return table_;
}

Contingency& LevelCounts::spread_table() {
  table();
  if (totals_.back() > 0) table_.spread_gaps();
  return table_;
}

Information LevelCounts::information() {
  const XLogX& xlogx = view_.xlogx();
  if (totals_.back() > 0) return spread_table().information(xlogx);
  return information_from(xlogx, view_.total_weight(), xlogx.sum(totals_),
                          xlogx.sum(view_.class_weights()), xlogx.sum(counts_));
}

}  // namespace featsemble
