#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/span.h"
#include "models/ranked.h"

namespace featsemble {

// A feature, or its shadow: the same values on other rows.
struct TreeVariable {
  int feature = -1;
  bool shadow = false;
};

struct ClassWeight {
  int label;
  int weight;
};

// Moves the items that pass to the front, in order and with no branch on the test, and counts them.
// `spare` has room for all.
template <class T, class Passes>
int sift(Span<T> items, T* spare, Passes passes) {
  T* front = items.data();
  T* back = spare;
  for (const T& item : items) {
    const std::size_t passed = passes(item);
    std::memcpy(back, &item, sizeof item);
    std::memmove(front, &item, sizeof item);
    front += passed;
    back += 1 - passed;
  }
  std::copy(spare, back, front);
  return static_cast<int>(front - items.data());
}

// The rows that one tree learns from, arranged so that those of a node are a stretch.
class Bag {
 public:
  struct Member {
    int rows[2];  // its own, and the one that its shadows read
    int label;
    int weight;
  };

  // A node that is being split.
  struct Stretch {
    int begin = 0;
    int end = 0;
    int weight = 0;
    Span<const ClassWeight> classes;  // those that have rows here

    int size() const { return end - begin; }
  };

  Bag(const View& view, const std::vector<RankedColumn>& columns);

  // Takes the view's rows that have a weight. `shadow_rows` is by row, or empty without shadows.
  void fill(const std::vector<int>& weights, const std::vector<int>& shadow_rows);

  int classes() const { return view_.classes(); }
  int features() const { return static_cast<int>(columns_.size()); }
  bool has_shadows() const { return !next_reader_.empty(); }
  const RankedColumn& column(TreeVariable variable) const { return columns_[variable.feature]; }
  const std::vector<Member>& members() const { return members_; }
  Span<const Member> members(const Stretch& node) const {
    return Span<const Member>(members_).slice(node.begin, node.end);
  }

  struct Placed {
    int place;  // in members()
    int rank;
  };

  // The node's members that have an entry in a sparse column. They last until the next call.
  Span<const Placed> entries(const Stretch& node, TreeVariable variable);

  // Moves to the front the node's members whose rank goes left, and returns where they end.
  template <class GoesLeft>
  int divide(const Stretch& node, TreeVariable variable, GoesLeft goes_left) {
    const RankedColumn& ranked = column(variable);
    if (ranked.sparse()) {
      const bool usual_side = goes_left(ranked.shape().usual);
      movers_.clear();
      for (const Placed entry : entries(node, variable)) {
        if (goes_left(entry.rank) != usual_side) movers_.push_back(members_[entry.place].rows[0]);
      }
      return move_aside(node, !usual_side);
    }
    return ranked.with_ranks([&](auto rank_of) {
      Member* first = members_.data() + node.begin;
      const auto is_left = [=](const Member& member) {
        return goes_left(rank_of(member.rows[variable.shadow]));
      };
      const int count = sift(Span<Member>(first, node.size()), spare_.data(), is_left);
      note_places(node.begin, node.end);
      return node.begin + count;
    });
  }

 private:
  int move_aside(const Stretch& node, bool to_front);
  void note_places(int begin, int end);

  const View& view_;
  const std::vector<RankedColumn>& columns_;
  std::vector<Member> members_;
  Buffer<Member> spare_;

  // These trace the entries of sparse columns to members, and are kept only if there are any.
  std::vector<int> places_;        // by row from -1, which like a row outside the bag has place -1
  std::vector<int> first_reader_;  // by row: the first member's row whose shadows read it, or -1
  std::vector<int> next_reader_;   // by row: the next one that reads the same, or -1
  bool shares_rows_ = false;       // some row has several readers
  Buffer<Placed> placed_;
  std::vector<int> movers_;
};

}  // namespace featsemble
