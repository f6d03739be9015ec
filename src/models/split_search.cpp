#include "models/split_search.h"

#include <array>
#include <cmath>

#include "base/random.h"

namespace featsemble {

void LevelSearch::find_levels(Span<const RankTally> tallies) {
  levels_.clear();
  for (std::size_t begin = 0, end = 0; begin < tallies.size(); begin = end) {
    int weight = 0;
    for (; end < tallies.size() && tallies[end].rank == tallies[begin].rank; ++end) {
      weight += tallies[end].weight;
    }
    levels_.push_back({tallies.slice(begin, end), weight, false});
  }
}

// Finds the component by power iteration. Where that converges slowly, the next component is about
// as good.
Span<const int> LevelSearch::order_levels(const Bag::Stretch& node) {
  constexpr int kIterations = 10;
  static constexpr std::array<int, 2> kPair{0, 1};
  if (levels_.size() <= kPair.size()) return kPair;
  const bool two_classes = node.classes.size() == 2;
  // Any fixed start will do that has no pattern for the data to be orthogonal to.
  Random start(0);
  for (const ClassWeight own : node.classes) {
    direction_[own.label] = two_classes ? own.label == node.classes[0].label : start.uniform();
  }
  project_levels();
  for (int i = 0; !two_classes && i < kIterations && turn_direction(node); ++i) project_levels();
  return sorter_.order(positions_);
}

void LevelSearch::project_levels() {
  positions_.resize(levels_.size());
  double* position = positions_.data();
  for (const Level& level : levels_) {
    double sum = 0;
    for (const RankTally& tally : level.tallies) sum += tally.weight * direction_[tally.label];
    *position++ = sum / level.weight;
  }
}

// Multiplies the direction by the weighted covariance of the levels' class shares. Fails if nothing
// is left of it.
bool LevelSearch::turn_direction(const Bag::Stretch& node) {
  double mean = 0;
  for (const ClassWeight own : node.classes) {
    mean += own.weight * std::exchange(direction_[own.label], 0);
  }
  mean /= node.weight;
  const double* position = positions_.data();
  for (const Level& level : levels_) {
    const double offset = *position++ - mean;
    for (const RankTally& tally : level.tallies) direction_[tally.label] += tally.weight * offset;
  }
  double largest = 0;
  for (const ClassWeight own : node.classes) {
    largest = std::max(largest, std::fabs(direction_[own.label]));
  }
  if (largest == 0) return false;
  for (const ClassWeight own : node.classes) direction_[own.label] /= largest;
  return true;
}

void LevelSearch::list_sides(std::vector<int>& left, std::vector<int>& right) const {
  left.resize(levels_.size());
  right.resize(levels_.size());
  std::size_t lefts = 0;
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    left[lefts] = right[i - lefts] = levels_[i].tallies[0].rank;
    lefts += levels_[i].is_left;
  }
  left.resize(lefts);
  right.resize(levels_.size() - lefts);
}

}  // namespace featsemble
