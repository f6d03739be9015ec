#include "models/saved_columns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/sort.h"

namespace featsemble {

namespace {

enum Field : std::uint8_t { kFeature, kCode, kUnit, kOrigin, kFactor, kGap, kFields };

// A new value may lie anywhere, and its square must not overflow.
double encode(const double* column, double cell) {
  if (std::isnan(cell)) return column[kGap];
  const double value = column[kCode] < 0 ? cell : cell == column[kCode];
  const Scaling scaling{column[kUnit], column[kOrigin], column[kFactor]};
  return std::clamp(scaling.place(value), -1e100, 1e100);
}

// Only a logical feature has the code 0.
double usual_cell(const double* column) { return column[kCode] == 0 ? 1 : 0; }

}  // namespace

int count_columns(const Model& model) {
  return static_cast<int>(model.at("columns").size() / kFields);
}

std::vector<int> every_column(const Design& design) {
  std::vector<int> columns(design.columns());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

void save_columns(const Design& design, Span<const int> columns, Origin origin, Model& model) {
  std::vector<double>& saved = model["columns"];
  saved.reserve(columns.size() * kFields);
  for (const int index : columns) {
    const Encoding& encoding = design.encodings()[index];
    const Scaling& scaling = encoding.scaling;
    const bool centre = origin == Origin::kCentred || design.column(index).dense();
    saved.insert(saved.end(), {1.0 * encoding.feature, 1.0 * encoding.code, scaling.unit,
                               scaling.origin + (centre ? encoding.mean / scaling.factor : 0),
                               scaling.factor * encoding.factor,
                               encoding.of_gap + (centre ? 0 : design.column(index).center)});
  }
}

SavedColumns::SavedColumns(const Model& model, std::vector<int> listed)
    : saved_(model.at("columns").data()), listed_(std::move(listed)) {
  const int columns = count_columns(model);
  auto next = listed_.begin();
  for (int column = 0; column < columns; ++column) {
    if (next != listed_.end() && *next == column) {
      ++next;
    } else {
      dense_.push_back(column);
    }
  }
}

const double* SavedColumns::numbers(int column) const {
  return saved_ + static_cast<std::size_t>(column) * kFields;
}

double SavedColumns::usual(int slot) const {
  const double* column = numbers(listed_[slot]);
  return encode(column, usual_cell(column));
}

void SavedColumns::mark_features(Span<Reading> readings) const {
  const auto reading = [&](int column) -> Reading& {
    return readings[static_cast<std::size_t>(numbers(column)[kFeature])];
  };
  for (const int column : dense_) reading(column).whole = true;
  for (const int column : listed_) reading(column).listed = true;
}

// A gap takes the mean or the commonest level, and so changes one column at most.
SavedColumns::Listing SavedColumns::list_feature(std::size_t begin, std::size_t end,
                                                 std::vector<Level>& levels) const {
  Listing listing{begin, end, static_cast<int>(begin)};
  double largest = 0;
  for (int slot = static_cast<int>(begin); slot < static_cast<int>(end); ++slot) {
    const double* column = numbers(listed_[slot]);
    levels[slot] = {static_cast<int>(column[kCode]), slot};
    const double change = end - begin == 1 ? 0 : std::fabs(column[kGap] - usual(slot));
    if (change > largest) listing.of_gap = slot;
    largest = std::max(largest, change);
  }
  const Span<Level> own = Span<Level>(levels).slice(begin, end);
  std::sort(own.begin(), own.end(), [](Level a, Level b) { return a.code < b.code; });
  return listing;
}

void SavedColumns::for_cases(const Cases& cases, double work, double entry_work,
                             const Body& body) const {
  constexpr int kAtOnce = 8;
  std::vector<UnusualCells::Feature> features;
  std::vector<Listing> listings;
  std::vector<Level> levels(listed_.size());
  for (std::size_t begin = 0, end = 0; begin < listed_.size(); begin = end) {
    const double* first = numbers(listed_[begin]);
    while (end < listed_.size() && numbers(listed_[end])[kFeature] == first[kFeature]) ++end;
    features.push_back({static_cast<int>(first[kFeature]), usual_cell(first)});
    listings.push_back(list_feature(begin, end, levels));
  }
  const UnusualCells unusual(cases, features);
  const auto list_entries = [&](int row, std::vector<RowMajor::Entry>& entries) {
    entries.clear();
    for (const auto [index, cell] : unusual.of(row)) {
      const Listing& listing = listings[index];
      int slot = listing.of_gap;
      if (listing.end - listing.begin > 1 && !std::isnan(cell)) {
        const auto own = Span<const Level>(levels).slice(listing.begin, listing.end);
        slot = last_up_to(own, cell, [](const Level& level) { return level.code; }).slot;
      }
      const double change = encode(numbers(listed_[slot]), cell) - usual(slot);
      if (change != 0) entries.push_back({slot, change});
    }
  };

  const int columns = static_cast<int>(dense_.size());
  work += 16.0 * padded(columns + 1) + (entry_work + 64) * unusual.per_case();
  const int block = kAtOnce * (1 + static_cast<int>((1 << 17) / work));
  parallel_blocks(cases.rows, block, [&](int begin, int end) {
    Vectors encoded(kAtOnce, columns);
    std::array<std::vector<RowMajor::Entry>, kAtOnce> entries;
    std::array<Case, kAtOnce> some;
    for (int first = begin; first < end; first += kAtOnce) {
      const int count = std::min(kAtOnce, end - first);
      for (int index = 0; index < columns; ++index) {
        const double* column = numbers(dense_[index]);
        const double* cells = &cases.column(static_cast<int>(column[kFeature]))[first];
        for (int i = 0; i < count; ++i) encoded[i][index] = encode(column, cells[i]);
      }
      for (int i = 0; i < count; ++i) {
        list_entries(first + i, entries[i]);
        some[i] = {encoded[i], entries[i]};
      }
      body(first, {some.data(), static_cast<std::size_t>(count)});
    }
  });
}

}  // namespace featsemble
