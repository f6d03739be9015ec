#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "models/split_search.h"

namespace featsemble {

// Finds the best Gini cuts of several dense, ordered variables at once, one to a vector lane. A
// sorting network orders the node's members in all lanes together, with no branch on the data. The
// cuts and scores are those of best_cut_in_order().
class GiniLanes {
 public:
  static constexpr int kLanes = 8;
  static constexpr int kMostMembers = 2048;

  explicit GiniLanes(const View& view);

  // Turns to a node of at most kMostMembers.
  void start(const Bag& bag, const Bag::Stretch& node);
  // Whether a rank fits in a key beside the node's classes and weights.
  bool can_take(const RankedColumn& column) const { return column.shape().ranks < most_ranks_; }

  void put(int lane, const RankedColumn& column, bool shadow, bool gaps_right);
  // Searches the first lanes, all of which must be put anew before their next use.
  void search(int lanes);
  double score(int lane) const { return work_.scores[lane]; }
  RankCut cut(int lane) const;

  // A key holds a member's rank, its class's place among the node's, and its weight, from the high
  // bits down.
  struct Work {
    int members = 0;
    int weight = 0;
    int classes = 0;
    int class_shift = 0;
    int rank_shift = 0;
    Buffer<std::int32_t> keys;  // by member and lane; ranks until the search
    Buffer<std::int32_t> tags;  // by member: the key without its rank
    std::vector<int> totals;    // by class

    // With over two classes: the weight of a member's class, on its left and in all.
    Buffer<std::int32_t> own_left;
    Buffer<std::int32_t> own_total;
    std::vector<int> lefts;  // by class and lane

    std::array<double, kLanes> scores{};
    std::array<double, kLanes> afters{};  // the last member left of the cut
  };

 private:
  Work work_;
  int most_ranks_ = 0;
  Buffer<int> rows_[2];  // by member: its own row, and its shadows'
  std::vector<int> place_of_class_;
};

}  // namespace featsemble
