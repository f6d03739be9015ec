#include "models/gini.h"

#include <array>
#include <cstdint>
#include <limits>

#include "base/threads.h"

namespace featsemble {

namespace {

std::int64_t sum_of_squares(Span<const ClassWeight> classes) {
  std::int64_t sum = 0;
  for (const ClassWeight own : classes) sum += std::int64_t{own.weight} * own.weight;
  return sum;
}

// The score is the sum, over both children, of their squared class weights over their weight. It is
// the node's weight less the children's weighted impurity.
class GiniCriterion {
 public:
  GiniCriterion(const Bag::Stretch& node, Span<int> left, Span<int> total)
      : left_(left.data()),
        total_(total.data()),
        weight_(node.weight),
        right_squares_(sum_of_squares(node.classes)) {
    for (const auto [label, weight] : node.classes) {
      left[label] = 0;
      total[label] = weight;
    }
  }

  void move(int label, std::int64_t weight) {
    const std::int64_t left = left_[label];
    left_squares_ += weight * (2 * left + weight);
    right_squares_ -= weight * (2 * (total_[label] - left) - weight);
    left_[label] = static_cast<int>(left + weight);
    left_weight_ += weight;
  }

  double score() const {
    const auto left = static_cast<double>(left_weight_);
    const double right = weight_ - left;
    return (static_cast<double>(left_squares_) * right +
            static_cast<double>(right_squares_) * left) /
           (left * right);
  }

 private:
  int* left_;
  const int* total_;
  double weight_;
  std::int64_t left_weight_ = 0;
  std::int64_t left_squares_ = 0;
  std::int64_t right_squares_;
};

// The score of giving each rank of a column a child of its own, which no division in two can pass.
// It is infinite unless the ranks are so few that it is much quicker than a search.
double ceiling_of(const Bag& bag, const Bag::Stretch& node, TreeVariable variable) {
  constexpr int kMostCells = 32;
  const RankedColumn& column = bag.column(variable);
  const int classes = bag.classes();
  const std::int64_t cells = std::int64_t{column.shape().ranks} * classes;
  if (column.sparse() || cells > kMostCells) return std::numeric_limits<double>::infinity();
  std::array<int, kMostCells> table{};
  column.with_ranks([&](auto rank_of) {
    for (const Bag::Member& member : bag.members(node)) {
      table[rank_of(member.rows[variable.shadow]) * classes + member.label] += member.weight;
    }
  });
  double score = 0;
  for (int first = 0; first < cells; first += classes) {
    int weight = 0;
    std::int64_t squares = 0;
    for (const int own : Span<const int>(&table[first], classes)) {
      weight += own;
      squares += std::int64_t{own} * own;
    }
    score += static_cast<double>(squares) / std::max(weight, 1);
  }
  constexpr double kRounding = 1e-12;
  return score * (1 + kRounding);
}

}  // namespace

GiniRule::GiniRule(const View& view)
    : tallier_(view),
      bins_(view, tallier_),
      levels_(view.classes()),
      left_(view.classes()),
      total_(view.classes()),
      lanes_(view) {}

const TreeSplit& GiniRule::choose(Bag& bag, const Bag::Stretch& node,
                                  Span<const TreeVariable> variables) {
  best_score_ = -1;
  best_turn_ = -1;
  lanes_started_ = false;
  unsplit_score_ = static_cast<double>(sum_of_squares(node.classes)) / node.weight;
  const int count = static_cast<int>(variables.size());
  // One of the first few variables is likely to split a tiny node perfectly.
  batch_ = node.size() <= 4 ? 4 : GiniLanes::kMostLanes;
  // The more variables share the lanes, the longer those stay ahead of the bins.
  most_in_lanes_ = 64 * count;
  constexpr int kAhead = 32;
  for (int turn = 0; turn < std::min(kAhead, count); ++turn) {
    __builtin_prefetch(&bag.column(variables[turn]));
  }
  // Pure children score the node's weight, which no later variable can beat.
  for (int turn = 0; turn < count && best_score_ < node.weight; ++turn) {
    if (turn + kAhead < count) __builtin_prefetch(&bag.column(variables[turn + kAhead]));
    if (node.size() > GiniLanes::kMostMembers || turn % 256 == 255) check_cancelled();
    try_variable(bag, node, variables[turn], turn);
  }
  if (lanes_.filled() > 0) search_lanes();
  best_.variable = best_turn_ < 0 ? TreeVariable{} : variables[best_turn_];
  best_.gain = std::max(0.0, best_score_ - unsplit_score_);
  return best_;
}

inline void GiniRule::try_variable(Bag& bag, const Bag::Stretch& node, TreeVariable variable,
                                   int turn) {
  const RankedColumn& column = bag.column(variable);
  if (node.size() == 2) return split_pair(bag, node, variable, turn);
  if (!suits_lanes(bag, node, column)) return search_alone(bag, node, variable, turn);
  put_in_lane({&column, turn, variable.shadow, false});
  if (column.shape().has_gaps) put_in_lane({&column, turn, variable.shadow, true});
}

inline bool GiniRule::suits_lanes(const Bag& bag, const Bag::Stretch& node,
                                  const RankedColumn& column) {
  if (column.sparse() || !column.shape().ordered || node.size() > GiniLanes::kMostMembers) {
    return false;
  }
  // A small table by rank and class is quicker still.
  if (std::int64_t{column.shape().ranks} * bag.classes() * 4 + 128 < node.size()) return false;
  if (node.size() > most_in_lanes_ && bins_.suit(node, column)) return false;
  if (!std::exchange(lanes_started_, true)) lanes_.start(bag, node);
  return lanes_.can_take(column);
}

inline void GiniRule::put_in_lane(const GiniLanes::Lane& lane) {
  lanes_.put(lane);
  if (lanes_.filled() == batch_) search_lanes();
}

void GiniRule::search_lanes() {
  const GiniLanes::Winner winner = lanes_.search(best_score_);
  keep_cut(winner.cut, winner.turn);
  batch_ = GiniLanes::kMostLanes;
}

// Any variable that tells two members apart leaves pure children.
void GiniRule::split_pair(Bag& bag, const Bag::Stretch& node, TreeVariable variable, int turn) {
  const RankedColumn& column = bag.column(variable);
  const int first = column.rank(bag.members(node)[0].rows[variable.shadow]);
  const int second = column.rank(bag.members(node)[1].rows[variable.shadow]);
  if (first == second) return;
  if (!column.shape().ordered) return search_alone(bag, node, variable, turn);
  keep_cut({1.0 * node.weight, std::min(first, second), std::max(first, second)}, turn);
}

void GiniRule::search_alone(Bag& bag, const Bag::Stretch& node, TreeVariable variable, int turn) {
  const RankedColumn& column = bag.column(variable);
  const RankedColumn::Shape& shape = column.shape();
  if (!shape.ordered && ceiling_of(bag, node, variable) < best_score_) return;
  const Span<RankTally> tallies =
      shape.ordered && !column.sparse() && bins_.suit(node, column)
          ? bins_.tally(bag, node, variable, best_score_ - unsplit_score_)
          : tallier_.tally(bag, node, variable);
  if (tallies.empty()) return;
  const auto start = [&] { return GiniCriterion(node, left_, total_); };
  if (shape.ordered) return keep_cut(best_cut(tallies, shape.has_gaps, start), turn);
  const double score = levels_.search(tallies, node, start);
  if (!beats_best(score, turn)) return;
  best_score_ = score;
  best_turn_ = turn;
  levels_.list_sides(best_.levels[0], best_.levels[1]);
}

bool GiniRule::beats_best(double score, int turn) const {
  return score > best_score_ || (score == best_score_ && turn < best_turn_);
}

void GiniRule::keep_cut(const RankCut& cut, int turn) {
  if (!beats_best(cut.score, turn)) return;
  best_score_ = cut.score;
  best_turn_ = turn;
  best_.below = cut.below;
  best_.above = cut.above;
  best_.gaps_right = cut.gaps_right;
}

}  // namespace featsemble
