#include "data/view.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/error.h"
#include "base/random.h"

namespace featsemble {

namespace {

// Renumbers codes from 0 by first appearance, and returns how many there are.
int number_by_appearance(std::vector<int>& codes) {
  std::vector<int> numbers(*std::max_element(codes.begin(), codes.end()) + std::size_t{1}, -1);
  int count = 0;
  for (int& code : codes) {
    if (numbers[code] < 0) numbers[code] = count++;
    code = numbers[code];
  }
  return count;
}

}  // namespace

View::View(const Table& table, Sample sample)
    : table_(table), sample_(std::move(sample)), view_rows_(table.rows(), -1) {
  const std::vector<int>& weights = sample_.weights;
  const std::size_t count = weights.size() - std::count(weights.begin(), weights.end(), 0);
  for (auto* by_row : {&table_rows_, &weights_, &labels_, &units_}) by_row->reserve(count);
  std::int64_t total = 0;
  for (int row = 0; row < table.rows(); ++row) {
    if (sample_.weights[row] == 0) continue;
    view_rows_[row] = rows();
    table_rows_.push_back(row);
    weights_.push_back(sample_.weights[row]);
    labels_.push_back(table.label(row));
    units_.push_back(sample_.groups.empty() ? row : sample_.groups[row]);
    total += sample_.weights[row];
  }
  if (total == 0 || total > std::numeric_limits<int>::max() / 2) {
    throw InputError("A sample must have between 1 and 2^30 rows.");
  }
  total_weight_ = static_cast<int>(total);
  every_row_.resize(rows());
  std::iota(every_row_.begin(), every_row_.end(), 0);

  unit_count_ = number_by_appearance(units_);
  class_weights_.resize(number_by_appearance(labels_));
  class_rows_.resize(class_weights_.size());
  hash_ = mix(0, features());
  for (int row = 0; row < rows(); ++row) {
    class_weights_[labels_[row]] += weights_[row];
    if (class_rows_[labels_[row]]++ == 0) table_labels_.push_back(table.label(table_rows_[row]));
    hash_ = mix(hash_, (static_cast<std::uint64_t>(weights_[row]) << 32) + labels_[row]);
  }

  for (const int column : sample_.always) always_.push_back(feature_of(column));
}

int View::feature_of(int column) const {
  const std::vector<int>& columns = sample_.columns;
  return static_cast<int>(std::lower_bound(columns.begin(), columns.end(), column) -
                          columns.begin());
}

double View::stored_cells() const {
  double cells = 0;
  for (const int index : sample_.columns) cells += table_.column(index).stored;
  return cells * rows() / table_.rows();
}

bool View::is_always(int feature) const {
  return !always_.empty() && std::binary_search(always_.begin(), always_.end(), feature);
}

}  // namespace featsemble
