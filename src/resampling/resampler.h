#pragma once

#include <cstdint>
#include <vector>

#include "base/spec.h"
#include "data/view.h"

namespace featsemble {

// Draws samples from a view, as a split specification says. What is drawn is a unit: a subject with
// all its rows, or without groups a row with all its copies. A unit's stratum is its commonest
// class.
class Resampler {
 public:
  Resampler(const Spec& spec, const View& view, std::uint64_t seed);

  int count() const { return count_; }
  Sample draw(int replicate) const;

 private:
  void find_strata(bool stratify);

  const View& view_;
  std::uint64_t seed_;
  int count_;
  bool with_replacement_;
  double fraction_ = 1;
  int units_ = 0;
  std::vector<std::vector<int>> strata_;
};

}  // namespace featsemble
