#pragma once

#include <algorithm>
#include <vector>

#include "base/random.h"
#include "data/coded.h"
#include "data/view.h"

namespace featsemble {

// The rows of each subject. Without groups each row is a subject, with all its copies.
inline const Partition& subjects_of(const View& view) {
  return view.shared<Partition>("rows by subject",
                                [&] { return Partition(view.units(), view.unit_count()); });
}

// Permutations that keep subjects whole. A subject takes all its values from one donor, whose rows
// are reused in turn if they are too few. They come in random order, or else a design with the same
// visits in every subject would survive the permutation.
class Donors {
 public:
  explicit Donors(const Partition& subjects)
      : subjects_(subjects),
        rows_(subjects.rows),
        is_ungrouped_(subjects.groups() == static_cast<int>(rows_.size())) {}

  void shuffle(int donor, Random& random) {
    if (is_ungrouped_) return;
    const Span<int> rows =
        Span<int>(rows_).slice(subjects_.starts[donor], subjects_.starts[donor + 1]);
    random.draw_to_front(rows, subjects_.size(donor) - 1);
  }

  // The donor's row for the receiver's row at this position.
  int row(int donor, int position) const {
    if (is_ungrouped_) return donor;
    position %= subjects_.size(donor);
    return rows_[subjects_.starts[donor] + position];
  }

  // Calls take(row, donor's row) for each row of the receiver.
  template <class Take>
  void lend(int donor, int receiver, Random& random, Take take) {
    if (is_ungrouped_) return take(receiver, donor);
    shuffle(donor, random);
    int position = 0;
    for (const int own : subjects_.members(receiver)) take(own, row(donor, position++));
  }

 private:
  const Partition& subjects_;
  std::vector<int> rows_;
  bool is_ungrouped_;  // if so, a subject's number is its row's
};

}  // namespace featsemble
