#pragma once

#include <memory>
#include <vector>

#include "models/rank_values.h"
#include "models/tree.h"

namespace featsemble {

// C4.5's choice of a split (Quinlan 1993, 1996). Each feature offers its split with the most
// information gain, less the bits that it takes to name that split among the feature's others. Of
// those with at least the average gain, the highest gain ratio wins, and then the earlier feature.
// Gaps add nothing to a gain, and go to the heavier child.
class GainRatioRule final : public SplitRule {
 public:
  GainRatioRule(const View& view, const RankValues& values, int min_leaf_size);
  ~GainRatioRule() override;

  // Tries every feature, whichever variables were drawn.
  const TreeSplit& choose(Bag& bag, const Bag::Stretch& node,
                          Span<const TreeVariable> variables) override;

 private:
  struct Offer {
    double gain = -1;  // in bits per row; negative if the feature offers no split
    double ratio = 0;
  };
  class Search;

  void collect_offers(Bag& bag, const Bag::Stretch& node);
  int best_feature() const;
  void move_cut_to_middle();

  const View& view_;
  const RankValues& values_;
  int min_leaf_size_;
  std::vector<int> dense_;
  std::vector<int> sparse_;
  std::vector<std::unique_ptr<Search>> searches_;  // one to a subtask
  std::vector<Offer> offers_;                      // by feature
  TreeSplit best_;
};

}  // namespace featsemble
