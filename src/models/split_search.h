#pragma once

#include <algorithm>
#include <vector>

#include "base/sort.h"
#include "models/tally.h"

// The best split of one variable, by any criterion. A criterion follows weight as it moves from the
// right child to the left:
//
//   void move(int label, int weight);  // a negative weight moves back
//   double score() const;              // at least 0, and higher is better
//
// A search gets it from start(), with all the node's weight on the right.

namespace featsemble {

struct RankCut {
  double score = -1;
  int below = 0;
  int above = 0;
  bool gaps_right = false;
};

// The first of the best cuts between two tallies of different rank.
template <class Criterion>
RankCut best_cut_in_order(Span<const RankTally> tallies, Criterion criterion) {
  double best = -1;
  std::size_t after = 0;
  for (std::size_t i = 0; i + 1 < tallies.size(); ++i) {
    criterion.move(tallies[i].label, tallies[i].weight);
    // Written so as to compile without branches on the data.
    const double barred = tallies[i].rank == tallies[i + 1].rank;
    const double score = criterion.score() * (1 - barred) - barred;
    after = score > best ? i : after;
    best = std::max(best, score);
  }
  return {best, tallies[after].rank, tallies[after + 1].rank};
}

// Tries the gaps on either side.
template <class Start>
RankCut best_cut(Span<RankTally> tallies, bool has_gaps, Start start) {
  const RankCut gaps_left = best_cut_in_order(tallies, start());
  if (!has_gaps || tallies[0].rank != 0) return gaps_left;
  const auto is_known = [](const RankTally& tally) { return tally.rank != 0; };
  std::rotate(tallies.begin(), std::find_if(tallies.begin(), tallies.end(), is_known),
              tallies.end());
  RankCut gaps_right = best_cut_in_order(tallies, start());
  gaps_right.gaps_right = true;
  return gaps_right.score > gaps_left.score && gaps_right.above != 0 ? gaps_right : gaps_left;
}

// Divides a factor's levels into two sets. With two classes the best division is a cut in the order
// of class shares (Breiman et al. 1984). With more, few levels are divided in every way, and many
// are cut along the first principal component of their class shares (Coppersmith, Hong and Hosking
// 1999).
class LevelSearch {
 public:
  explicit LevelSearch(int classes) : direction_(classes) {}

  // Returns the score of the best division.
  template <class Start>
  double search(Span<const RankTally> tallies, const Bag::Stretch& node, Start start) {
    find_levels(tallies);
    if (node.classes.size() > 2 && levels_.size() <= kFewLevels) return try_all(start());
    return try_cuts(order_levels(node), start());
  }

  // The ranks on each side of the last division, ascending.
  void list_sides(std::vector<int>& left, std::vector<int>& right) const;

 private:
  static constexpr std::size_t kFewLevels = 8;

  struct Level {
    Span<const RankTally> tallies;
    int weight;
    bool is_left;
  };

  void find_levels(Span<const RankTally> tallies);
  Span<const int> order_levels(const Bag::Stretch& node);
  void project_levels();
  bool turn_direction(const Bag::Stretch& node);

  template <class Criterion>
  double try_cuts(Span<const int> order, Criterion criterion) {
    double best = -1;
    std::size_t last = 0;
    for (std::size_t i = 0; i + 1 < levels_.size(); ++i) {
      for (const RankTally& tally : levels_[order[i]].tallies) {
        criterion.move(tally.label, tally.weight);
      }
      const double score = criterion.score();
      last = score > best ? i : last;
      best = std::max(best, score);
    }
    for (std::size_t i = 0; i < levels_.size(); ++i) levels_[order[i]].is_left = i <= last;
    return best;
  }

  // In the order of a Gray code, each division differs from the one before by a single level.
  template <class Criterion>
  double try_all(Criterion criterion) {
    double best = -1;
    unsigned best_set = 0;
    for (unsigned step = 1; step < 1U << (levels_.size() - 1); ++step) {
      const unsigned set = step ^ step >> 1;
      const int moved = __builtin_ctz(step);
      const int sign = (set >> moved & 1U) != 0 ? 1 : -1;
      for (const RankTally& tally : levels_[moved].tallies) {
        criterion.move(tally.label, sign * tally.weight);
      }
      const double score = criterion.score();
      best_set = score > best ? set : best_set;
      best = std::max(best, score);
    }
    for (std::size_t i = 0; i < levels_.size(); ++i) levels_[i].is_left = (best_set >> i & 1U) != 0;
    return best;
  }

  std::vector<Level> levels_;      // by ascending rank
  std::vector<double> positions_;  // of the levels, along the direction
  std::vector<double> direction_;  // by class
  Sorter sorter_;
};

}  // namespace featsemble
