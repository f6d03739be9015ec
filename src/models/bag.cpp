#include "models/bag.h"

namespace featsemble {

Bag::Bag(const View& view, const std::vector<RankedColumn>& columns)
    : view_(view), columns_(columns), spare_(view.rows() + 1), placed_(view.rows() + 1) {
  const auto is_sparse = [](const RankedColumn& column) { return column.sparse(); };
  if (std::any_of(columns.begin(), columns.end(), is_sparse)) places_.resize(view.rows() + 1);
}

void Bag::fill(const std::vector<int>& weights, const std::vector<int>& shadow_rows) {
  const std::vector<int>& shadows = shadow_rows.empty() ? view_.every_row() : shadow_rows;
  members_.resize(view_.rows());
  std::size_t count = 0;
  for (int row = 0; row < view_.rows(); ++row) {
    members_[count] = {{row, shadows[row]}, view_.labels()[row], weights[row]};
    count += weights[row] > 0;
  }
  members_.resize(count);
  next_reader_.resize(shadow_rows.size());
  if (places_.empty()) return;

  std::fill(places_.begin(), places_.end(), -1);
  note_places(0, static_cast<int>(count));
  if (!has_shadows()) return;
  first_reader_.assign(view_.rows(), -1);
  shares_rows_ = false;
  for (const Member& member : members_) {
    next_reader_[member.rows[0]] = std::exchange(first_reader_[member.rows[1]], member.rows[0]);
    shares_rows_ |= next_reader_[member.rows[0]] >= 0;
  }
}

Span<const Bag::Placed> Bag::entries(const Stretch& node, TreeVariable variable) {
  // Looking a member up in the column costs about as much as tracing this many entries.
  constexpr std::size_t kEntriesPerSearch = 24;
  const RankedColumn& ranked = column(variable);
  const int begin = node.begin;
  const auto size = static_cast<unsigned>(node.size());
  const int* places = places_.data() + 1;
  Placed* out = placed_.data();
  const auto trace = [&](int row, int rank) {
    const int place = places[row];
    *out = {place, rank};
    out += static_cast<unsigned>(place - begin) < size;
  };
  if (size * kEntriesPerSearch < ranked.entries().size()) {
    for (int place = begin; place < node.end; ++place) {
      *out = {place, ranked.rank(members_[place].rows[variable.shadow])};
      out += out->rank != ranked.shape().usual;
    }
  } else if (!variable.shadow) {
    for (const auto [row, rank] : ranked.entries()) trace(row, rank);
  } else if (!shares_rows_) {
    for (const auto [row, rank] : ranked.entries()) trace(first_reader_[row], rank);
  } else {
    for (const auto [row, rank] : ranked.entries()) {
      for (int reader = first_reader_[row]; reader >= 0; reader = next_reader_[reader]) {
        trace(reader, rank);
      }
    }
  }
  return {placed_.data(), static_cast<std::size_t>(out - placed_.data())};
}

// Swaps the rows in movers_ to one end of the node, in time proportional to their number.
int Bag::move_aside(const Stretch& node, bool to_front) {
  int edge = to_front ? node.begin : node.end;
  for (const int row : movers_) {
    const int from = places_[row + 1];
    const int to = to_front ? edge++ : --edge;
    std::swap(members_[from], members_[to]);
    note_places(from, from + 1);
    note_places(to, to + 1);
  }
  return edge;
}

void Bag::note_places(int begin, int end) {
  if (places_.empty()) return;
  for (int place = begin; place < end; ++place) places_[members_[place].rows[0] + 1] = place;
}

}  // namespace featsemble
