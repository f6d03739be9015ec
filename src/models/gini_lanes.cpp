#include "models/gini_lanes.h"

#include <utility>

#include "base/simd.h"

namespace featsemble {

namespace {

using Work = GiniLanes::Work;
constexpr int kLanes = GiniLanes::kLanes;
// How many keys of a lane the network holds in registers.
constexpr int kRun = 8;

int whole_runs(int members) { return (members + kRun - 1) / kRun * kRun; }

template <class V>
FEATSEMBLE_KERNEL void order_pair(V& low, V& high) {
  const V least = low < high ? low : high;
  high = low < high ? high : low;
  low = least;
}

template <class V>
FEATSEMBLE_KERNEL void order_pair_at(std::int32_t* keys, int low, int high) {
  V pair[2];
  load(pair[0], keys + low * kLanes);
  load(pair[1], keys + high * kLanes);
  order_pair(pair[0], pair[1]);
  store(keys + low * kLanes, pair[0]);
  store(keys + high * kLanes, pair[1]);
}

// Makes keys of a run's ranks, and sorts them by Batcher's odd-even network. Places past the last
// member get the largest key.
template <class V>
FEATSEMBLE_KERNEL void sort_run(std::int32_t* keys, const std::int32_t* tags, int shift) {
  constexpr int kPairs[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                 {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                 {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
  using Bits = Vector<std::uint32_t, sizeof(V)>;
  V run[kRun];
  FEATSEMBLE_UNROLL
  for (int i = 0; i < kRun; ++i) {
    Bits ranks;
    load(ranks, keys + i * kLanes);
    run[i] = (reinterpret_cast<V>(ranks << shift) & INT32_MAX) | tags[i];
  }
#pragma GCC unroll 19
  for (const auto& pair : kPairs) order_pair(run[pair[0]], run[pair[1]]);
  FEATSEMBLE_UNROLL
  for (int i = 0; i < kRun; ++i) store(keys + i * kLanes, run[i]);
}

// The last three steps of a bitonic merge.
template <class V>
FEATSEMBLE_KERNEL void merge_run(std::int32_t* keys) {
  V run[kRun];
  FEATSEMBLE_UNROLL
  for (int i = 0; i < kRun; ++i) load(run[i], keys + i * kLanes);
  FEATSEMBLE_UNROLL
  for (int i = 0; i < 12; ++i) {
    const int gap = 4 >> i / 4;
    const int low = i % 4 / gap * 2 * gap + i % 4 % gap;
    order_pair(run[low], run[low + gap]);
  }
  FEATSEMBLE_UNROLL
  for (int i = 0; i < kRun; ++i) store(keys + i * kLanes, run[i]);
}

// A bitonic sort in which every pair puts its larger key later, so pairs that reach past the end
// can be left out.
template <class V>
FEATSEMBLE_KERNEL void sort_keys(std::int32_t* keys, const Work& work) {
  const int count = whole_runs(work.members);
  for (int i = 0; i < count; i += kRun) {
    sort_run<V>(keys + i * kLanes, work.tags.data() + i, work.rank_shift);
  }
  for (int half = kRun; half < count; half *= 2) {
    for (int middle = half; middle < count; middle += 2 * half) {
      const int end = std::min(count, middle + half);
      for (int i = middle; i < end; i += kRun) {
        FEATSEMBLE_UNROLL
        for (int j = 0; j < kRun; ++j) order_pair_at<V>(keys, 2 * middle - 1 - i - j, i + j);
      }
      for (int gap = half / 2; gap >= kRun; gap /= 2) {
        for (int i = middle - half + gap; i < end; i = (i + kRun) | gap) {
          FEATSEMBLE_UNROLL
          for (int j = 0; j < kRun; ++j) order_pair_at<V>(keys, i + j - gap, i + j);
        }
      }
      for (int i = middle - half; i < end; i += kRun) merge_run<V>(keys + i * kLanes);
    }
  }
}

// Lanes cannot index a table of classes each for itself, so this is done key by key.
template <int Lanes>
FEATSEMBLE_KERNEL void count_own_classes(Work& work) {
  work.lefts.assign(static_cast<std::size_t>(work.classes) * kLanes, 0);
  int* lefts = work.lefts.data();
  const int* totals = work.totals.data();
  const std::int32_t* keys = work.keys.data();
  std::int32_t* own_left = work.own_left.data();
  std::int32_t* own_total = work.own_total.data();
  const int class_shift = work.class_shift;
  const unsigned tag_mask = (1U << work.rank_shift) - 1;
  const int weight_mask = (1 << class_shift) - 1;
  for (std::size_t i = 0, end = std::size_t{kLanes} * (work.members - 1); i < end; i += kLanes) {
    FEATSEMBLE_UNROLL
    for (std::size_t lane = 0; lane < Lanes; ++lane) {
      const std::int32_t key = keys[i + lane];
      const std::size_t own = (key & tag_mask) >> class_shift;
      const int left = lefts[own * kLanes + lane];
      lefts[own * kLanes + lane] = left + (key & weight_mask);
      own_left[i + lane] = left;
      own_total[i + lane] = totals[own];
    }
  }
}

// Lane by lane, as GCC makes one instruction of this but four of __builtin_convertvector.
template <class Reals, class Keys, std::size_t... Lane>
FEATSEMBLE_KERNEL void to_reals(Reals& reals, const Keys& keys, std::index_sequence<Lane...>) {
  reals = Reals{static_cast<double>(keys[Lane])...};
}

// All sums are of whole numbers, so they equal those of the scalar criterion.
template <int Bytes, bool TwoClasses>
FEATSEMBLE_KERNEL void scan_keys(Work& work, int first_lane) {
  using Reals = Vector<double, Bytes>;
  using Keys = Vector<std::int32_t, Bytes / 2>;
  const int weight_mask = (1 << work.class_shift) - 1;
  constexpr std::make_index_sequence<Bytes / sizeof(double)> kEach;
  const double total = work.weight;
  Reals left{}, left_squares{}, right_squares{}, second_left{}, after{}, place{};
  Reals best = Reals{} - 1;
  for (const double own : work.totals) right_squares += own * own;
  const double first_total = work.totals[0];
  const double second_total = work.totals[1];
  for (int i = first_lane; i < (work.members - 1) * kLanes; i += kLanes, place += 1) {
    Keys key, next;
    load(key, work.keys.data() + i);
    load(next, work.keys.data() + i + kLanes);
    const Keys whole_weight = key & weight_mask;
    Reals weight, term;
    to_reals(weight, whole_weight, kEach);
    left += weight;
    if constexpr (TwoClasses) {
      to_reals(term, (key & (weight_mask + 1)) != 0 ? whole_weight : Keys{}, kEach);
      second_left += term;
      const Reals first_left = left - second_left;
      const Reals first_right = first_total - first_left;
      const Reals second_right = second_total - second_left;
      left_squares = first_left * first_left + second_left * second_left;
      right_squares = first_right * first_right + second_right * second_right;
    } else {
      Keys own_left, own_total;
      load(own_left, work.own_left.data() + i);
      load(own_total, work.own_total.data() + i);
      to_reals(term, 2 * own_left + whole_weight, kEach);
      left_squares += weight * term;
      to_reals(term, 2 * (own_total - own_left) - whole_weight, kEach);
      right_squares -= weight * term;
    }
    const Reals right = total - left;
    Reals step;
    to_reals(step, (key ^ next) >> work.rank_shift, kEach);
    Reals score = (left_squares * right + right_squares * left) / (left * right);
    score = step > 0 ? score : Reals{} - 1;
    after = score > best ? place : after;
    best = score > best ? score : best;
  }
  store(work.scores.data() + first_lane, best);
  store(work.afters.data() + first_lane, after);
}

template <int Lanes>
struct SearchLanes {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(Work* work) {
    constexpr int kKeyBytes = std::min<int>(Bytes, Lanes * sizeof(std::int32_t));
    constexpr int kRealBytes = std::min<int>(Bytes, Lanes * sizeof(double));
    for (int lane = 0; lane < Lanes; lane += kKeyBytes / sizeof(std::int32_t)) {
      sort_keys<Vector<std::int32_t, kKeyBytes>>(work->keys.data() + lane, *work);
    }
    if (work->classes > 2) count_own_classes<Lanes>(*work);
    for (int lane = 0; lane < Lanes; lane += kRealBytes / sizeof(double)) {
      if (work->classes > 2) {
        scan_keys<kRealBytes, false>(*work, lane);
      } else {
        scan_keys<kRealBytes, true>(*work, lane);
      }
    }
  }
};

}  // namespace

GiniLanes::GiniLanes(const View& view) : place_of_class_(view.classes()) {
  const std::size_t members = whole_runs(std::min(view.rows(), kMostMembers));
  for (auto* by_lane : {&work_.keys, &work_.own_left, &work_.own_total}) {
    *by_lane = Buffer<std::int32_t>(members * kLanes);
  }
  std::fill_n(work_.keys.data(), members * kLanes, 0);
  work_.tags = Buffer<std::int32_t>(members);
  for (Buffer<int>& rows : rows_) rows = Buffer<int>(members);
}

void GiniLanes::start(const Bag& bag, const Bag::Stretch& node) {
  const Span<const Bag::Member> members = bag.members(node);
  work_.members = node.size();
  work_.weight = node.weight;
  work_.classes = static_cast<int>(node.classes.size());
  work_.totals.clear();
  for (const auto [label, weight] : node.classes) {
    place_of_class_[label] = static_cast<int>(work_.totals.size());
    work_.totals.push_back(weight);
  }
  int weight_bits = 0;
  for (const Bag::Member& member : members) weight_bits |= member.weight;
  const int class_shift = work_.class_shift = bits_for(weight_bits);
  work_.rank_shift = class_shift + bits_for(work_.classes - 1);
  // Beyond this weight, a double no longer holds a sum of squares exactly.
  constexpr int kMostWeight = 1 << 26;
  most_ranks_ =
      work_.rank_shift < 31 && node.weight <= kMostWeight ? 1 << (31 - work_.rank_shift) : 0;
  if (most_ranks_ == 0) return;
  std::fill_n(work_.tags.data() + whole_runs(node.size()) - kRun, kRun, INT32_MAX);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Bag::Member member = members[i];
    work_.tags[i] = place_of_class_[member.label] << class_shift | member.weight;
    rows_[0][i] = member.rows[0];
    rows_[1][i] = member.rows[1];
  }
}

void GiniLanes::put(int lane, const RankedColumn& column, bool shadow, bool gaps_right) {
  const Span<const int> rows(rows_[shadow].data(), work_.members);
  std::int32_t* ranks = work_.keys.data() + lane;
  column.with_ranks([rows = rows.data(), count = rows.size(), ranks](auto rank_of) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) ranks[i * kLanes] = rank_of(rows[i]);
  });
  if (!gaps_right) return;
  const int last = column.shape().ranks;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ranks[i * kLanes] += ranks[i * kLanes] == 0 ? last : 0;
  }
}

void GiniLanes::search(int lanes) {
  if (lanes <= kLanes / 2) return dispatch<SearchLanes<kLanes / 2>>(&work_);
  dispatch<SearchLanes<kLanes>>(&work_);
}

RankCut GiniLanes::cut(int lane) const {
  const std::int32_t* key =
      work_.keys.data() + static_cast<int>(work_.afters[lane]) * kLanes + lane;
  return {work_.scores[lane], key[0] >> work_.rank_shift, key[kLanes] >> work_.rank_shift};
}

}  // namespace featsemble
