#include "data/mdl_packed.h"

#include <algorithm>
#include <array>

namespace featsemble {

namespace {

using Entry = SortOrder::Entry;
using Sum = XLogX::Sum;

constexpr int kMostClasses = 4;
constexpr int kZeros = -1;

constexpr int bits_for(int classes) { return 64 / classes; }

template <int Classes>
int count_of(std::uint64_t counts, int label) {
  constexpr int kBits = bits_for(Classes);
  return static_cast<int>(counts >> (kBits * label) & ((std::uint64_t{1} << kBits) - 1));
}

template <int Classes>
std::array<int, Classes> unpack(std::uint64_t counts) {
  std::array<int, Classes> each{};
  for (int label = 0; label < Classes; ++label) each[label] = count_of<Classes>(counts, label);
  return each;
}

// The rows times their class entropy.
template <int Classes>
Sum cost_of(std::uint64_t counts, const Sum* xlogx) {
  unsigned rows = 0;
  Sum cells = 0;
#pragma GCC unroll 4
  for (int label = 0; label < Classes; ++label) {
    const auto count = static_cast<unsigned>(count_of<Classes>(counts, label));
    rows += count;
    cells += xlogx[count];
  }
  return xlogx[rows] - cells;
}

// No cut among so many values passes the rule unless it saves more than this. For k classes the
// rule asks for at least log2(values - 1) + log2(3^k - 2) - k log2(k) bits.
template <int Classes>
Sum least_saving(int values, const Sum* xlogx) {
  constexpr std::array<int, kMostClasses + 1> kTenthsForClasses{0, 0, 8, -2, -17};
  const int whole_bits = 31 - __builtin_clz(values - 1);
  const Sum tenth_of_bit = xlogx[2] / 20;
  return std::max(10 * whole_bits + kTenthsForClasses[Classes], 0) * tenth_of_bit;
}

}  // namespace

bool PackedMdlCutter::suits(const View& view) {
  return view.classes() >= 2 && view.classes() <= kMostClasses &&
         view.rows() < std::int64_t{1} << bits_for(view.classes()) &&
         !OrderReader::sorts_its_own(view);
}

PackedMdlCutter::PackedMdlCutter(const View& view, const MdlRule& rule)
    : view_(view),
      xlogx_(view.xlogx()),
      rule_(rule),
      of_row_(view.table().rows(), 0),
      below_(of_row_.size() + 2),
      places_(of_row_.size() + 2) {
  for (int row = 0; row < view.rows(); ++row) {
    const Counts one = Counts{1} << (bits_for(view.classes()) * view.labels()[row]);
    of_row_[view.table_rows()[row]] = one;
    of_all_ += one;
  }
}

void PackedMdlCutter::find_cuts(int feature, std::vector<double>& cuts) {
  const SortOrder order = view_.table().order(view_.sample().columns[feature]);
  steps_.clear();
  pending_.push_back({0, sum_to_each_value(order)});
  while (!pending_.empty()) {
    const Interval interval = pending_.back();
    pending_.pop_back();
    const int step = view_.classes() == 2   ? worthwhile_cut<2>(interval)
                     : view_.classes() == 3 ? worthwhile_cut<3>(interval)
                                            : worthwhile_cut<4>(interval);
    if (step == interval.first) continue;
    check_cancelled();
    // The values are fetched while the search goes on.
    if (steps_.empty()) view_.column(feature).prefetch();
    steps_.push_back(step);
    pending_.push_back({interval.first, step});
    pending_.push_back({step, interval.last});
  }
  std::sort(steps_.begin(), steps_.end());
  for (const int step : steps_) {
    cuts.push_back(
        cut_between(value_from(feature, order, step - 1), value_from(feature, order, step)));
  }
}

// Returns the last step, which is the number of distinct values in the view.
int PackedMdlCutter::sum_to_each_value(const SortOrder& order) {
  const Counts* of_row = of_row_.data();
  const Entry* entries = order.entries.data();
  Counts* below = below_.data();
  int* places = places_.data();
  std::size_t steps = 0;
  Counts sum = 0;
  const auto add_entries = [&](std::size_t begin, std::size_t end) {
#pragma GCC unroll 4
    for (std::size_t place = begin; place < end; ++place) {
      const Entry entry = entries[place];
      below[steps] = sum;
      places[steps] = static_cast<int>(place);
      steps += entry & 1U;
      sum += of_row[entry >> 1];
    }
  };
  add_entries(0, order.negatives);
  const std::size_t zero_step = steps++;
  below[zero_step] = sum;
  places[zero_step] = kZeros;
  add_entries(order.negatives, order.entries.size());
  below[steps] = sum;

  // The zeros are what is left. They join the sums above them, as values without rows drop out.
  Counts zeros = of_all_ - sum;
  for (const Entry entry : order.gaps) zeros -= of_row[SortOrder::row(entry)];
  std::size_t kept = 0;
  Counts previous = 0;
  const auto keep_values = [&](std::size_t begin, std::size_t end, Counts extra) {
    for (std::size_t step = begin; step < end; ++step) {
      const Counts next = below[step + 1] + extra;
      below[kept] = previous;
      places[kept] = places[step];
      kept += next != previous;
      previous = next;
    }
  };
  keep_values(0, zero_step, 0);
  keep_values(zero_step, steps, zeros);
  below[kept] = previous;
  return static_cast<int>(kept);
}

// The first step with the least n_left H_left + n_right H_right, if it passes the rule, and else
// the interval's own first.
template <int Classes>
int PackedMdlCutter::worthwhile_cut(Interval interval) const {
  const Sum* xlogx = xlogx_.values();
  const Counts* below = below_.data();
  const Counts low = below[interval.first];
  const Counts high = below[interval.last];
  Sum least = cost_of<Classes>(high - low, xlogx);
  int best = interval.first;
  if (least == 0 || interval.last - interval.first < 2) return best;
  least -= least_saving<Classes>(interval.last - interval.first, xlogx);
  for (int step = interval.first + 1; step < interval.last; ++step) {
    const Sum cost =
        cost_of<Classes>(below[step] - low, xlogx) + cost_of<Classes>(high - below[step], xlogx);
    if (__builtin_expect(cost < least, 0)) {
      best = step;
      least = cost;
    }
  }
  if (best == interval.first) return best;
  const auto whole = unpack<Classes>(high - low);
  const auto left = unpack<Classes>(below[best] - low);
  const auto right = unpack<Classes>(high - below[best]);
  const bool passes = rule_.accepts({whole.data(), Classes}, {left.data(), Classes},
                                    {right.data(), Classes}, interval.last - interval.first);
  return passes ? best : interval.first;
}

double PackedMdlCutter::value_from(int feature, const SortOrder& order, int step) const {
  if (places_[step] == kZeros) return 0;
  return view_.column(feature).at(SortOrder::row(order.entries[places_[step]]));
}

}  // namespace featsemble
