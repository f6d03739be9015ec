#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/threads.h"
#include "base/xlogx.h"
#include "data/sample.h"
#include "data/table.h"

namespace featsemble {

// A table seen through a sample: all that a selector may know. It numbers its rows and features
// from 0, and its classes by first appearance, so neither other rows nor the coding of the labels
// can reach a result. Copies of a row are one row with a weight.
class View {
 public:
  View(const Table& table, Sample sample);

  int rows() const { return static_cast<int>(table_rows_.size()); }
  int features() const { return static_cast<int>(sample_.columns.size()); }
  int classes() const { return static_cast<int>(class_weights_.size()); }

  const std::vector<int>& weights() const { return weights_; }
  const std::vector<int>& labels() const { return labels_; }
  // Each row's subject, numbered by first appearance. Without groups, each row is its own.
  const std::vector<int>& units() const { return units_; }
  int unit_count() const { return unit_count_; }
  int total_weight() const { return total_weight_; }
  const std::vector<int>& class_weights() const { return class_weights_; }
  const std::vector<int>& class_rows() const { return class_rows_; }

  bool nominal(int feature) const { return column(feature).nominal(); }
  // The features that stay whatever a selector says, ascending.
  const std::vector<int>& always() const { return always_; }
  bool is_always(int feature) const;
  // The number of features that compete.
  int candidates() const { return features() - static_cast<int>(always_.size()); }

  // Runs body(begin, end) as subtasks over ranges of features of a worthwhile size.
  void for_feature_blocks(const std::function<void(int, int)>& body) const {
    parallel_blocks(features(), table_.columns_per_block(), body);
  }

  // Work that several selectors on this sample need is done once. A key has one type.
  template <class T, class Compute>
  const T& shared(const std::string& key, Compute compute) const {
    return std::any_cast<const T&>(shared_.get(key, [&] { return std::any(compute()); }));
  }

  // Are there so many cells that a copy of them counts? No result may depend on it.
  bool is_large() const { return stored_cells() > 0x1p23; }
  // About how many of the table's stored cells lie in the view.
  double stored_cells() const;

  // Returns work(view), for work that copies each cell into about so many bytes and runs no other
  // selector. The work waits for room, and if the view is large it gets one of its own, so that
  // what it shares is freed when it ends.
  template <class Work>
  auto with_copies(double bytes_per_cell, Work work) const {
    decltype(work(*this)) result;
    table_.hold_copies(bytes_per_cell * stored_cells(),
                       [&] { result = is_large() ? work(View(table_, sample_)) : work(*this); });
    return result;
  }

  // For counts up to total_weight().
  const XLogX& xlogx() const {
    return xlogx_.get([this] { return XLogX(total_weight_); });
  }

  // Equal for a subsample and for the same rows copied into a table of their own.
  std::uint64_t hash() const { return hash_; }

  const Table& table() const { return table_; }
  const Sample& sample() const { return sample_; }
  const Column& column(int feature) const { return table_.column(sample_.columns[feature]); }
  // The feature that a column of the table is. The sample must hold the column.
  int feature_of(int column) const;
  const std::vector<int>& table_rows() const { return table_rows_; }
  // For each class, its label in the table.
  const std::vector<int>& table_labels() const { return table_labels_; }
  // For each row of the table, its number here, or -1.
  const std::vector<int>& view_rows() const { return view_rows_; }
  bool has_all_rows() const { return rows() == table_.rows(); }
  // 0, ..., rows() - 1.
  const std::vector<int>& every_row() const { return every_row_; }

 private:
  const Table& table_;
  Sample sample_;
  std::vector<int> table_rows_;
  std::vector<int> table_labels_;
  std::vector<int> view_rows_;
  std::vector<int> every_row_;
  std::vector<int> weights_;
  std::vector<int> labels_;
  std::vector<int> units_;
  std::vector<int> class_weights_;
  std::vector<int> class_rows_;
  std::vector<int> always_;
  int unit_count_ = 0;
  int total_weight_ = 0;
  std::uint64_t hash_ = 0;
  Lazy<XLogX> xlogx_;
  Cache<std::string, std::any> shared_;
};

}  // namespace featsemble
