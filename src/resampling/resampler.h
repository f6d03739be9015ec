#pragma once

#include <cstdint>
#include <vector>

#include "base/random.h"
#include "base/spec.h"
#include "data/coded.h"
#include "data/view.h"

namespace featsemble {

// Draws training samples from a view, as a split specification says. What is drawn is a unit: a
// subject with all its rows, or without groups a row with all its copies. A unit's stratum is its
// commonest class.
class Resampler {
 public:
  Resampler(const Spec& spec, const View& view, std::uint64_t seed);

  int count() const { return count_; }
  Sample draw(int replicate) const;
  // The table's rows that are in the view and not in the sample, ascending.
  std::vector<int> left_out(const Sample& sample) const;

 private:
  enum class Scheme : std::uint8_t { kSubsample, kBootstrap, kBalancedBootstrap, kFolds };

  void find_strata();
  void deal_folds(Random& random);
  void deal_balanced(Random& random);
  std::vector<int> draw_units(int replicate) const;

  const View& view_;
  std::uint64_t seed_;
  Partition units_;
  bool stratify_;
  std::vector<std::vector<int>> strata_;
  Scheme scheme_ = Scheme::kSubsample;
  int count_ = 0;
  double fraction_ = 1;
  int folds_ = 0;
  // For each repetition of folds, each unit's fold. For each balanced sample, each unit's copies.
  std::vector<std::vector<int>> dealt_;
};

// Stratified folds for work inside a selector or threshold: fewer if there are fewer units.
Spec inner_folds(int folds, const View& view);

}  // namespace featsemble
