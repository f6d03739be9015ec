#pragma once

#include <cstdint>
#include <vector>

#include "models/training.h"
#include "resampling/resampler.h"

namespace featsemble {

// Cross-validation within a view, by which wrappers and thresholds judge features. The
// specification gives the `classifier`, the `folds`, and whether classes are `balanced`.
class InnerCv {
 public:
  InnerCv(const Spec& spec, const View& view, std::uint64_t seed,
          const ClassifierCallback& callback);

  // None if the view is a single row or subject.
  int folds() const { return static_cast<int>(training_.size()); }
  const Sample& training(int fold) const { return training_[fold]; }

  // The share of a fold's held-out weight that a classifier gets right, from the `always` columns
  // and some others of the table.
  double accuracy(int fold, Span<const int> columns) const;

  // The same over all folds together.
  double accuracy(Span<const int> columns) const;

  // A fold's share of all the weight.
  double share(int fold) const { return shares_[fold]; }

 private:
  double weight_of(int table_row) const;

  const Spec& classifier_;
  const View& view_;
  bool balanced_;
  std::uint64_t seed_;
  const ClassifierCallback& callback_;
  std::vector<Sample> training_;
  std::vector<std::vector<int>> held_out_;
  std::vector<double> shares_;
};

}  // namespace featsemble
