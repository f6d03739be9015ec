#include "models/permuter.h"

#include <utility>

#include "base/threads.h"

namespace featsemble {

Permuter::Permuter(const ForestPlan& plan, std::uint64_t seed)
    : plan_(plan),
      subjects_(subjects_of(plan.view)),
      donors_(subjects_),
      random_(seed),
      spare_visitors_(plan.view.rows()),
      was_right_(plan.view.rows()),
      found_(plan.view.rows()) {}

const std::vector<double>& Permuter::losses(const Tree& tree, const std::vector<int>& out_of_bag,
                                            const std::vector<int>& slots, int count) {
  losses_.assign(count, 0);
  const int subjects = static_cast<int>(out_of_bag.size());
  if (subjects == 0) return losses_;
  lenders_ = out_of_bag;
  random_.draw_to_front<int>(lenders_, subjects);
  for (const int donor : lenders_) donors_.shuffle(donor, random_);
  starts_.resize(count);
  for (int& start : starts_) start = random_.below(subjects);

  const double weight = seat_visitors(out_of_bag);
  route_visitors(tree, slots);
  route_detours(tree, slots);
  for (double& loss : losses_) loss /= weight;
  return losses_;
}

// Returns their weight.
double Permuter::seat_visitors(const std::vector<int>& out_of_bag) {
  visitors_.clear();
  int weight = 0;
  for (int turn = 0; turn < static_cast<int>(out_of_bag.size()); ++turn) {
    int position = 0;
    for (const int row : subjects_.members(out_of_bag[turn])) {
      visitors_.push_back({row, turn, position++});
      weight += plan_.view.weights()[row];
    }
  }
  return weight;
}

void Permuter::route_visitors(const Tree& tree, const std::vector<int>& slots) {
  detours_.clear();
  stations_.assign(tree.nodes.size(), {});
  stations_[0].end = static_cast<int>(visitors_.size());
  for (int index = 0; index < static_cast<int>(tree.nodes.size()); ++index) {
    const TreeNode& node = tree.nodes[index];
    const Station station = stations_[index];
    const Span<Visitor> here = Span<Visitor>(visitors_).slice(station.begin, station.end);
    if (here.empty()) continue;
    if (node.is_leaf()) {
      for (const Visitor& visitor : here) {
        was_right_[visitor.row] = plan_.view.labels()[visitor.row] == node.label;
      }
      continue;
    }
    check_cancelled();
    const int left = plan_.columns[node.variable.feature].with_ranks([&](auto rank_of) {
      return sift(here, spare_visitors_.data(), [&tree, node, rank_of](const Visitor& visitor) {
        return tree.goes_left(node, rank_of(visitor.row));
      });
    });
    stations_[node.left] = {index, station.begin, station.begin + left};
    stations_[node.left + 1] = {index, station.begin + left, station.end};
    start_detours(tree, index, starts_[slots[node.variable.feature]]);
  }
}

// Finds the visitors of a node, which are already divided, whose donors go the other way.
void Permuter::start_detours(const Tree& tree, int index, int start) {
  const TreeNode node = tree.nodes[index];
  Station& station = stations_[index];
  const int feature = node.variable.feature;
  const int middle = stations_[node.left].end;
  const int subjects = static_cast<int>(lenders_.size());
  Detour* out = found_.data();
  plan_.columns[feature].with_ranks([&](auto rank_of) {
    for (int i = station.begin, end = station.end; i < end; ++i) {
      const Visitor visitor = visitors_[i];
      const int turn = visitor.turn + start;
      const int lender = lenders_[turn - (turn >= subjects ? subjects : 0)];
      const int rank = rank_of(donors_.row(lender, visitor.position));
      *out = {visitor.row, feature, rank};
      out += tree.goes_left(node, rank) != (i < middle);
    }
  });
  station.first_detour = detours_.size();
  detours_.insert(detours_.end(), found_.data(), out);
  drop_later_detours(tree, index);
  station.end_detour = detours_.size();
}

// Drops the node's detours that left the path higher up, at a split on the same feature.
void Permuter::drop_later_detours(const Tree& tree, int index) {
  const std::size_t first = stations_[index].first_detour;
  const int feature = tree.nodes[index].variable.feature;
  for (int child = index; child > 0 && detours_.size() > first; child = stations_[child].parent) {
    const TreeNode& above = tree.nodes[stations_[child].parent];
    if (above.variable.feature != feature) continue;
    const bool went_left = child == above.left;
    const auto stayed = [&](const Detour& detour) {
      return tree.goes_left(above, detour.rank) == went_left;
    };
    detours_.resize(
        first + sift(Span<Detour>(detours_).slice(first, detours_.size()), found_.data(), stayed));
  }
}

void Permuter::route_detours(const Tree& tree, const std::vector<int>& slots) {
  const View& view = plan_.view;
  // Each node waits with the start of its stretch of under_way_.
  std::vector<std::pair<int, std::size_t>> waiting{{0, 0}};
  while (!waiting.empty()) {
    const auto [index, first] = waiting.back();
    waiting.pop_back();
    const TreeNode& node = tree.nodes[index];
    const Station& station = stations_[index];
    if (node.is_leaf()) {
      for (const Detour& detour : Span<Detour>(under_way_).slice(first, under_way_.size())) {
        const int is_right = view.labels()[detour.row] == node.label;
        losses_[slots[detour.feature]] +=
            view.weights()[detour.row] * (was_right_[detour.row] - is_right);
      }
      under_way_.resize(first);
    } else if (station.begin < station.end || first < under_way_.size()) {
      under_way_.insert(under_way_.end(), detours_.data() + station.first_detour,
                        detours_.data() + station.end_detour);
      const int left = divide_detours(tree, node, first);
      waiting.emplace_back(node.left, first);
      waiting.emplace_back(node.left + 1, first + left);
    }
  }
}

// Returns how many go left.
int Permuter::divide_detours(const Tree& tree, const TreeNode& node, std::size_t first) {
  check_cancelled();
  const Span<Detour> here = Span<Detour>(under_way_).slice(first, under_way_.size());
  if (spare_detours_.size() < here.size()) spare_detours_.resize(here.size());
  return plan_.columns[node.variable.feature].with_ranks([&](auto rank_of) {
    return sift(here, spare_detours_.data(), [&tree, node, rank_of](const Detour& detour) {
      const int own = rank_of(detour.row);
      const int is_lent = detour.feature == node.variable.feature;
      return tree.goes_left(node, own + is_lent * (detour.rank - own));
    });
  });
}

}  // namespace featsemble
