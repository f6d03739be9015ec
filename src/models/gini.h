#pragma once

#include <array>
#include <vector>

#include "models/gini_lanes.h"
#include "models/split_search.h"
#include "models/tree.h"

namespace featsemble {

// Chooses the split that most lowers the Gini impurity times the weight, which is its gain. Among
// equals the earlier variable wins, and then the lower cut. Each thread needs its own.
class GiniRule final : public SplitRule {
 public:
  explicit GiniRule(const View& view);

  const TreeSplit& choose(Bag& bag, const Bag::Stretch& node,
                          Span<const TreeVariable> variables) override;

 private:
  struct Lane {
    int turn;  // the variable's place among those offered
    bool gaps_right;
  };

  bool suits_lanes(const Bag& bag, const Bag::Stretch& node, const RankedColumn& column);
  void put_in_lane(const RankedColumn& column, bool shadow, Lane lane);
  void search_lanes();
  void search_alone(Bag& bag, const Bag::Stretch& node, TreeVariable variable, int turn);
  bool beats_best(double score, int turn) const;
  void keep_cut(const RankCut& cut, int turn);

  RankTallier tallier_;
  LevelSearch levels_;
  std::vector<int> left_;   // by class
  std::vector<int> total_;  // by class

  GiniLanes lanes_;
  std::array<Lane, GiniLanes::kLanes> filled_{};
  int filled_count_ = 0;
  bool lanes_started_ = false;

  TreeSplit best_;
  double best_score_ = -1;
  int best_turn_ = -1;
};

}  // namespace featsemble
