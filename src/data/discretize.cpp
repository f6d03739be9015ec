#include "data/discretize.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>

#include "base/error.h"
#include "base/simd.h"
#include "data/mdl.h"
#include "data/mdl_packed.h"

namespace featsemble {

namespace {

using Rule = Discretizer::Rule;

void cut_by_width(const Cells& cells, int bins, std::vector<double>& cuts) {
  const Range range = cells.range();
  if (!(range.low < range.high)) return;
  const double width = range.high - range.low;
  for (int bin = 1; bin < bins; ++bin) {
    // Dividing last keeps a cut exact wherever it falls on a whole number.
    const double offset = width * bin / bins;
    const double cut = std::isfinite(offset) ? range.low + offset : range.at(1.0 * bin / bins);
    if (cut < range.high && (cuts.empty() || cut > cuts.back())) cuts.push_back(cut);
  }
}

void cut_by_sd(const Cells& cells, std::vector<double>& cuts) {
  const Range range = cells.range();
  if (!(range.low < range.high)) return;
  // A power of two changes no digit, and keeps the squares in range.
  const double scale = range.unit_scale();
  double sum = 0;
  for (const double value : cells.values) sum += value * scale;
  const double mean = sum / cells.known();
  double squares = cells.zeros * mean * mean;
  for (const double value : cells.values)
    squares += (value * scale - mean) * (value * scale - mean);
  const double half_sd = std::sqrt(squares / (cells.known() - 1)) / 2;
  for (const double scaled : {mean - half_sd, mean + half_sd}) {
    const double cut = scaled / scale;
    if (cut >= range.low && cut < range.high && (cuts.empty() || cut > cuts.back())) {
      cuts.push_back(cut);
    }
  }
}

// Cuts at R's default sample quantiles.
void cut_by_frequency(OrderReader& reader, int feature, int bins, std::vector<double>& cuts) {
  const SortOrder order = reader.read(feature);
  const int zeros = reader.zeros(order);
  const int known = static_cast<int>(order.entries.size()) + zeros;
  if (known == 0) return;
  const auto value_at = [&](int place) -> double {
    if (place < order.negatives) return reader.value(feature, order.entries[place]);
    return place < order.negatives + zeros ? 0
                                           : reader.value(feature, order.entries[place - zeros]);
  };
  const double largest = value_at(known - 1);
  for (std::int64_t bin = 1; bin < bins; ++bin) {
    auto place = static_cast<int>((known - 1) * bin / bins);
    const double low = value_at(place);
    if (low == largest) {
      // A cut on the largest value would separate nothing, so it moves to just below it.
      while (place >= 0 && value_at(place) == largest) --place;
      if (place >= 0 && (cuts.empty() || cuts.back() < value_at(place))) {
        cuts.push_back(cut_between(value_at(place), largest));
      }
      return;
    }
    if (!cuts.empty() && cuts.back() >= low) continue;
    const Range step{low, value_at(place + 1)};
    const double cut = step.at(static_cast<double>((known - 1) * bin % bins) / bins);
    cuts.push_back(cut >= low && cut < step.high ? cut : low);
  }
}

void cut_if_binary(const Cells& cells, std::vector<double>& cuts) {
  if (cells.values.empty()) return;
  const double first = cells.zeros > 0 ? 0 : cells.values[0];
  double second = first;
  for (const double value : cells.values) {
    if (value == first || value == second) continue;
    if (second != first) return;
    second = value;
  }
  if (second != first)
    cuts.push_back(cut_between(std::min(first, second), std::max(first, second)));
}

Cuts find_cuts(const View& view, const Discretizer& discretizer) {
  const Rule rule = discretizer.rule;
  Cuts cuts(view.features(), view.table().columns_per_block());
  view.for_feature_blocks([&](int begin, int end) {
    using Candidates = MdlRule::Candidates;
    ColumnReader cells(view);
    OrderReader orders(view);
    const MdlRule test(view, rule == Rule::kMdl ? Candidates::kDistinctValues : Candidates::kRows);
    MdlCutter mdl(view, test);
    std::optional<PackedMdlCutter> packed;
    if ((rule == Rule::kMdl || rule == Rule::kMdlOriginal) && PackedMdlCutter::suits(view)) {
      packed.emplace(view, test);
    }
    std::vector<double> found;
    for (int feature = begin; feature < end; ++feature) {
      found.clear();
      if (!view.nominal(feature)) {
        switch (rule) {
          case Rule::kFrequency:
            cut_by_frequency(orders, feature, discretizer.bins, found);
            break;
          case Rule::kWidth:
            cut_by_width(cells.read_loosely(feature), discretizer.bins, found);
            break;
          case Rule::kSd:
            cut_by_sd(cells.read(feature), found);
            break;
          default:
            packed ? packed->find_cuts(feature, found) : mdl.find_cuts(feature, found);
        }
        if (found.empty() && discretizer.cuts_binary)
          cut_if_binary(cells.read_loosely(feature), found);
      }
      cuts.append(feature, found);
    }
  });
  return cuts;
}

// Counts the cuts below each value, which for a few cuts is quicker than a search.
struct CountCutsBelow {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(Span<const double> values, Span<const double> cuts, int* bins) {
    constexpr std::size_t kLanes = Bytes / sizeof(double);
    constexpr std::size_t kManyCuts = 64;
    if (values.size() < kLanes || cuts.size() > kManyCuts) {
      for (std::size_t i = 0; i < values.size(); ++i) bins[i] = bin_of(values[i], cuts);
      return;
    }
    for (std::size_t next = 0; next < values.size(); next += kLanes) {
      const std::size_t i = std::min(next, values.size() - kLanes);
      Vector<double, Bytes> value;
      load(value, values.data() + i);
      Vector<std::int64_t, Bytes> below{};
      for (const double cut : cuts) {
        // The widest vectors add under a mask.
        if constexpr (Bytes == 64) {
          below = value > cut ? below + 1 : below;
        } else {
          below -= value > cut;
        }
      }
      store(bins + i, __builtin_convertvector(below, Vector<int, Bytes / 2>));
    }
  }
};

}  // namespace

int bin_of(double value, Span<const double> cuts) {
  return static_cast<int>(std::lower_bound(cuts.begin(), cuts.end(), value) - cuts.begin());
}

bool bin_entries(const Column& column, Span<const double> cuts, int* bins) {
  if (column.integers == nullptr) {
    dispatch<CountCutsBelow>(Span<const double>(column.reals, column.stored), cuts, bins);
  } else {
    for (int i = 0; i < column.stored; ++i) bins[i] = bin_of(column.entry(i), cuts);
  }
  bool has_gaps = false;
  for (int i = 0; i < column.stored; ++i) {
    const bool is_gap = std::isnan(column.entry(i));
    bins[i] |= -static_cast<int>(is_gap);
    has_gaps |= is_gap;
  }
  return has_gaps;
}

Discretizer::Discretizer(const Spec& spec) {
  const std::map<std::string, Rule> rules{{"mdl", Rule::kMdl},
                                          {"mdl_original", Rule::kMdlOriginal},
                                          {"width", Rule::kWidth},
                                          {"frequency", Rule::kFrequency},
                                          {"sd", Rule::kSd}};
  const auto found = rules.find(spec.text("discretize"));
  if (found == rules.end()) throw InputError("Unknown `discretize`: " + spec.text("discretize"));
  rule = found->second;
  if (rule == Rule::kWidth || rule == Rule::kFrequency) bins = spec.integer("bins");
}

std::string Discretizer::key() const {
  return std::to_string(static_cast<int>(rule)) + "/" + std::to_string(bins) +
         (cuts_binary ? "/binary" : "");
}

const Cuts& cut_points(const View& view, Discretizer discretizer) {
  return view.shared<Cuts>("cuts " + discretizer.key(),
                           [&] { return find_cuts(view, discretizer); });
}

LevelReader::LevelReader(const View& view, const Cuts& cuts)
    : view_(view), cuts_(cuts), reader_(view), codes_(view.rows()) {}

Levels LevelReader::read(int feature) {
  const Span<const double> cuts = cuts_[feature];
  if (cuts.empty() && !view_.nominal(feature) && view_.column(feature).gaps == 0) return {};
  const Cells cells = reader_.read_loosely(feature);
  Levels levels{cells.rows, {codes_.data(), cells.rows.size()}, cells.gaps};
  if (view_.nominal(feature)) {
    std::transform(cells.values.begin(), cells.values.end(), codes_.data(),
                   [](double level) { return static_cast<int>(level); });
    levels.count = std::max(cells.levels, 1);
  } else {
    dispatch<CountCutsBelow>(cells.values, cuts, codes_.data());
    levels.usual = bin_of(0, cuts);
    levels.count = static_cast<int>(cuts.size()) + 1;
  }
  return levels;
}

}  // namespace featsemble
