#include "models/sparse_panel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/threads.h"

namespace featsemble {

namespace {

// The length shared by the stretches from 0 to a and from 0 to b, where a is not zero.
double overlap(double a, double b) {
  return std::min(std::fabs(a), std::max(std::copysign(1.0, a) * b, 0.0));
}

}  // namespace

SparsePanel::SparsePanel(std::vector<int> features, std::vector<std::vector<Entry>> columns,
                         int rows)
    : features_(std::move(features)),
      columns_(std::move(columns)),
      row_starts_(rows + 1, 0),
      row_sums_(rows, 0) {
  for (const std::vector<Entry>& column : columns_) {
    for (const Entry& entry : column) ++row_starts_[entry.index + 1];
  }
  std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
  by_row_.resize(row_starts_.back());
  std::vector<std::size_t> next = row_starts_;
  for (std::size_t slot = 0; slot < columns_.size(); ++slot) {
    for (const Entry& entry : columns_[slot]) {
      by_row_[next[entry.index]++] = {static_cast<int>(slot), entry.value};
      row_sums_[entry.index] += std::fabs(entry.value);
    }
  }
}

void SparsePanel::add_distances(int row, double* distances) const {
  if (features_.empty()) return;
  const double own_sum = row_sums_[row];
  for (std::size_t other = 0; other < row_sums_.size(); ++other) {
    distances[other] += own_sum + row_sums_[other];
  }
  for (std::size_t i = row_starts_[row]; i < row_starts_[row + 1]; ++i) {
    const Entry own = by_row_[i];
    for (const Entry& other : columns_[own.index]) {
      distances[other.index] -= 2 * overlap(own.value, other.value);
    }
  }
}

void SparsePanel::add_differences(Span<const Neighbourhood> pairs,
                                  std::vector<double>& sums) const {
  if (features_.empty()) return;
  const std::size_t rows = row_sums_.size();
  std::vector<double> pair_weights(rows, 0);  // of all the pairs that a row is in
  std::vector<Span<const Neighbour>> neighbours(rows);
  for (const Neighbourhood& row_pairs : pairs) {
    neighbours[row_pairs.row] = row_pairs.neighbours;
    double total = 0;
    for (const Neighbour& neighbour : row_pairs.neighbours) {
      total += neighbour.weight;
      pair_weights[neighbour.row] += neighbour.weight;
    }
    pair_weights[row_pairs.row] += total;
  }
  const int count = static_cast<int>(features_.size());
  parallel_blocks(count, 1 + count / 64, [&](int begin, int end) {
    std::vector<double> values(rows, 0);
    for (int slot = begin; slot < end; ++slot) {
      check_cancelled();
      for (const Entry& entry : columns_[slot]) values[entry.index] = entry.value;
      for (const Entry& entry : columns_[slot]) {
        double shared = 0;
        for (const Neighbour& neighbour : neighbours[entry.index]) {
          shared += neighbour.weight * overlap(entry.value, values[neighbour.row]);
        }
        sums[features_[slot]] += std::fabs(entry.value) * pair_weights[entry.index] - 2 * shared;
      }
      for (const Entry& entry : columns_[slot]) values[entry.index] = 0;
    }
  });
}

}  // namespace featsemble
