#include "models/tally.h"

namespace featsemble {

namespace {

constexpr std::size_t kFewTallies = 16;
// A table by rank and class beats a sort while it has at most this many cells to a tally.
constexpr std::size_t kCellsPerTally = 4;

void insertion_sort(Span<RankTally> tallies) {
  for (std::size_t i = 1; i < tallies.size(); ++i) {
    const RankTally tally = tallies[i];
    std::size_t j = i;
    for (; j > 0 && tallies[j - 1].rank > tally.rank; --j) tallies[j] = tallies[j - 1];
    tallies[j] = tally;
  }
}

}  // namespace

RankTallier::RankTallier(const View& view)
    : classes_(view.classes()),
      tallies_(std::size_t{1} + view.rows() + classes_),
      spare_(std::size_t{1} + view.rows() + classes_),
      listed_(classes_, 0) {}

// each(add) calls add(tally) at most `count` times.
template <class Each>
Span<RankTally> RankTallier::collect(int ranks, std::size_t count, Each each) {
  const std::size_t classes = classes_;
  RankTally* out = tallies_.data();
  if (ranks * classes > kCellsPerTally * count) {
    each([&](RankTally tally) { *out++ = tally; });
    return sort(ranks, out - tallies_.data());
  }
  if (table_.size() < ranks * classes) table_.resize(ranks * classes);
  int* cell = table_.data();
  each([=](RankTally tally) { cell[tally.rank * classes + tally.label] += tally.weight; });
  RankTally next{0, 0, 0};
  for (const int* end = cell + ranks * classes; cell < end; ++cell) {
    next.weight = std::exchange(*cell, 0);
    *out = next;
    out += next.weight != 0;
    const bool is_last = ++next.label == static_cast<int>(classes);
    next.rank += is_last;
    next.label = is_last ? 0 : next.label;
  }
  return {tallies_.data(), static_cast<std::size_t>(out - tallies_.data())};
}

Span<RankTally> RankTallier::tally(Bag& bag, const Bag::Stretch& node, TreeVariable variable) {
  const RankedColumn& column = bag.column(variable);
  const auto tally_dense = [&](auto rank_of) {
    return collect(column.shape().ranks, node.size(), [&](auto add) {
      const bool shadow = variable.shadow;
      for (const Bag::Member& member : bag.members(node)) {
        add({rank_of(member.rows[shadow]), member.label, member.weight});
      }
    });
  };
  const Span<RankTally> tallies =
      column.sparse() ? tally_sparse(bag, node, variable) : column.with_ranks(tally_dense);
  if (tallies.empty() || tallies[0].rank == tallies[tallies.size() - 1].rank) return {};
  return tallies;
}

Span<RankTally> RankTallier::tally_sparse(Bag& bag, const Bag::Stretch& node,
                                          TreeVariable variable) {
  const Span<const Bag::Placed> entries = bag.entries(node, variable);
  if (entries.empty()) return {};
  const RankedColumn::Shape& shape = bag.column(variable).shape();
  const Bag::Member* members = bag.members().data();
  for (const Bag::Placed entry : entries) {
    listed_[members[entry.place].label] += members[entry.place].weight;
  }
  return collect(shape.ranks, entries.size() + node.classes.size(), [&](auto add) {
    for (const auto [label, weight] : node.classes) {
      const int rest = weight - std::exchange(listed_[label], 0);
      if (rest > 0) add({shape.usual, label, rest});
    }
    for (const auto [place, rank] : entries) {
      add({rank, members[place].label, members[place].weight});
    }
  });
}

// A radix sort, with about as many buckets as tallies.
Span<RankTally> RankTallier::sort(int ranks, std::size_t count) {
  if (count <= kFewTallies) {
    insertion_sort({tallies_.data(), count});
    return {tallies_.data(), count};
  }
  const int bits = bits_for(ranks - 1);
  const int widest = std::min(11, bits_for(count) + 1);
  const int passes = (bits + widest - 1) / widest;
  const int width = (bits + passes - 1) / passes;
  const int mask = (1 << width) - 1;
  for (int shift = 0; shift < bits; shift += width) {
    const Span<const RankTally> from(tallies_.data(), count);
    starts_.assign(mask + 1, 0);
    int* starts = starts_.data();
    for (const RankTally& tally : from) ++starts[tally.rank >> shift & mask];
    for (int digit = 0, total = 0; digit <= mask; ++digit) {
      total += std::exchange(starts[digit], total);
    }
    RankTally* to = spare_.data();
    for (const RankTally& tally : from) to[starts[tally.rank >> shift & mask]++] = tally;
    std::swap(tallies_, spare_);
  }
  return {tallies_.data(), count};
}

}  // namespace featsemble
