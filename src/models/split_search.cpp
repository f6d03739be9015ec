#include "models/split_search.h"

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
    levels_.push_back({tallies.slice(begin, end), 0, weight, false});
  }
}

// Finds the component by power iteration. Where that converges slowly, the next component is about
// as good.
void LevelSearch::order_levels(const Bag::Stretch& node) {
  constexpr int kIterations = 10;
  const bool two_classes = node.classes.size() == 2;
  // Any fixed start will do that has no pattern for the data to be orthogonal to.
  Random start(0);
  for (const ClassWeight own : node.classes) {
    direction_[own.label] = two_classes ? own.label == node.classes[0].label : start.uniform();
  }
  project_levels();
  for (int i = 0; !two_classes && i < kIterations && turn_direction(node); ++i) project_levels();
  std::sort(levels_.begin(), levels_.end(), [](const Level& a, const Level& b) {
    return a.position != b.position ? a.position < b.position : a.tallies.data() < b.tallies.data();
  });
}

void LevelSearch::project_levels() {
  for (Level& level : levels_) {
    double sum = 0;
    for (const RankTally& tally : level.tallies) sum += tally.weight * direction_[tally.label];
    level.position = sum / level.weight;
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
  for (const Level& level : levels_) {
    const double offset = level.position - mean;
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
  left.clear();
  right.clear();
  for (const Level& level : levels_)
    (level.is_left ? left : right).push_back(level.tallies[0].rank);
  std::sort(left.begin(), left.end());
  std::sort(right.begin(), right.end());
}

}  // namespace featsemble
