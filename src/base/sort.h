#pragma once

#include <cstdint>
#include <vector>

#include "base/span.h"

namespace featsemble {

// Sorts many arrays in turn, reusing its memory. It is a radix sort on each value's place within
// the range, so its time is linear for all but wildly skewed values, which get a comparison sort.
class Sorter {
 public:
  // The positions of `values` from the smallest up, equal ones in their own order. There may be no
  // NaN. The result lasts until the next call.
  Span<const int> order(Span<const double> values);

 private:
  void sort(const double* values, int begin, int end, int depth);
  bool sort_by_place(Span<const double> values, int begin);
  void sort_by_counting(Span<const double> values, int begin, double low, double scale);

  struct Keyed {
    std::uint32_t key;
    int position;
  };
  std::vector<int> order_;
  std::vector<std::uint32_t> keys_;
  std::vector<Keyed> halfway_;
  std::vector<double> gathered_;
  std::vector<int> starts_;
};

// The last of some ascending items whose key is at most `value`, or else the first. The search has
// no branch on the data, which would be mispredicted half of the time.
template <class Item, class Value, class Key>
const Item& last_up_to(Span<const Item> items, Value value, Key key) {
  const Item* item = items.data();
  for (std::size_t count = items.size(); count > 1; count -= count / 2) {
    item += key(item[count / 2]) <= value ? count / 2 : 0;
  }
  return *item;
}

}  // namespace featsemble
