#pragma once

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
      Member* left = members_.data() + node.begin;
      Member* right = spare_.data();
      for (const Member member : members(node)) {
        const bool is_left = goes_left(rank_of(member.rows[variable.shadow]));
        *left = *right = member;
        left += is_left;
        right += !is_left;
      }
      std::copy(spare_.data(), right, left);
      note_places(node.begin, node.end);
      return static_cast<int>(left - members_.data());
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
