#include "selectors/best_first.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/threads.h"

namespace featsemble {

namespace {

// A larger set must gain this much to count as better, as in Weka.
constexpr double kLeastGain = 1e-5;

// Merits that differ only by rounding sort as equal.
double rounded(double merit) { return std::round(merit * 1e12); }

}  // namespace

std::vector<int> BestFirst::run(const Extend& extend) const {
  std::multimap<double, std::vector<int>, std::greater<>> open{{0, {}}};
  std::set<std::vector<int>> seen;
  std::vector<int> best;
  double best_merit = empty_merit;
  std::vector<double> merits(moves);
  std::vector<double> keys(moves);
  std::vector<int> heap;
  const auto is_worse = [&](int a, int b) {
    return keys[a] != keys[b] ? keys[a] < keys[b] : a > b;
  };

  for (int stale = 0; stale < patience && !open.empty() && best_merit < ceiling; ++stale) {
    check_cancelled();
    const std::vector<int> set = std::move(open.extract(open.begin()).mapped());
    extend(set, merits);
    std::transform(merits.begin(), merits.end(), keys.begin(), rounded);
    heap.resize(moves);
    std::iota(heap.begin(), heap.end(), 0);
    for (const int move : set) heap[move] = -1;
    heap.erase(std::remove(heap.begin(), heap.end(), -1), heap.end());
    std::make_heap(heap.begin(), heap.end(), is_worse);

    // Only `patience` sets are kept open, which keeps memory linear in the moves.
    for (int added = 0; added < patience && !heap.empty(); heap.pop_back()) {
      std::pop_heap(heap.begin(), heap.end(), is_worse);
      const int move = heap.back();
      std::vector<int> child = set;
      child.push_back(move);
      std::vector<int> sorted = child;
      std::sort(sorted.begin(), sorted.end());
      if (!seen.insert(std::move(sorted)).second) continue;
      ++added;
      if (merits[move] > best_merit + kLeastGain) {
        best = child;
        best_merit = merits[move];
        stale = -1;
      }
      open.emplace(keys[move], std::move(child));
    }
    while (open.size() > static_cast<std::size_t>(patience)) open.erase(std::prev(open.end()));
  }
  return best;
}

}  // namespace featsemble
