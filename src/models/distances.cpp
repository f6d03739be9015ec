#include "models/distances.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "models/vectors.h"

namespace featsemble {

namespace {

constexpr int kStrip = Panel::kStrip;
constexpr int kMostBandCells = 1 << 23;
constexpr int kRowsPerSparseEntry = 8;
constexpr double kMostHeldCells = 1 << 23;
constexpr int kSlabCells = 1 << 21;
// With fewer features to a slab or rows to a band, packing would take longer than the distances.
constexpr int kLeastSlabWidth = 512;
constexpr int kLeastSlabBand = 256;
constexpr int kFewRows = 256;
constexpr int kCachedCells = 1 << 16;

// How a feature is stored. This follows from its values in the view, never from how the caller
// stored it. The first three are the kinds of Panel.
enum Layout : std::uint8_t { kPoint, kInterval, kLevel, kSparse, kConstant };

Layout layout_of(const Cells& cells, const Range& range, bool nominal) {
  if (cells.known() == 0 || (range.low == range.high && (nominal || cells.gaps.empty()))) {
    return kConstant;
  }
  // Two levels differ as the numbers 0 and 1 do.
  if (nominal && (cells.levels > 2 || !cells.gaps.empty())) return kLevel;
  if (!cells.gaps.empty()) return kInterval;
  return cells.values.size() * kRowsPerSparseEntry <= cells.values.size() + cells.zeros ? kSparse
                                                                                        : kPoint;
}

}  // namespace

Distances::Distances(const View& view)
    : view_(view),
      view_rows_(view.rows()),
      own_rows_(view.rows()),
      class_starts_(view.classes() + 1, 0),
      padded_rows_((view.rows() + kStrip - 1) / kStrip * kStrip),
      band_(std::clamp(kMostBandCells / padded_rows_ / kStrip * kStrip, kStrip, padded_rows_)),
      ranges_(view.features()) {
  std::partial_sum(view.class_rows().begin(), view.class_rows().end(), class_starts_.begin() + 1);
  std::vector<int> next = class_starts_;
  for (int row = 0; row < view.rows(); ++row) {
    own_rows_[row] = next[view.labels()[row]]++;
    view_rows_[own_rows_[row]] = row;
  }

  std::vector<Layout> layouts(view.features());
  std::vector<std::vector<SparsePanel::Entry>> entries(view.features());
  view.for_feature_blocks([&](int begin, int end) {
    ColumnReader reader(view);
    for (int feature = begin; feature < end; ++feature) {
      // On all rows, the table has counted the zeros already.
      const bool is_dense = view.has_all_rows() && !view.nominal(feature) &&
                            view.column(feature).nonzero > view.rows() / kRowsPerSparseEntry;
      const Cells cells = is_dense ? reader.read_loosely(feature) : reader.read(feature);
      ranges_[feature] = cells.range();
      layouts[feature] = layout_of(cells, ranges_[feature], view.nominal(feature));
      if (layouts[feature] != kSparse) continue;
      const Scaling scaling = Scaling::to_unit(ranges_[feature]);
      entries[feature].reserve(cells.rows.size());
      for (std::size_t i = 0; i < cells.rows.size(); ++i) {
        entries[feature].push_back({own_rows_[cells.rows[i]], scaling.length(cells.values[i])});
      }
    }
  });

  std::array<std::vector<int>, kConstant + 1> features;
  for (int feature = 0; feature < view.features(); ++feature) {
    features[layouts[feature]].push_back(feature);
  }
  const std::size_t dense =
      features[kPoint].size() + features[kInterval].size() + features[kLevel].size();
  const double cells = static_cast<double>(dense) * padded_rows_;
  slab_by_thread_ = padded_rows_ <= kFewRows && cells > 4 * kCachedCells;
  const bool holds = !slab_by_thread_ && (cells <= kMostHeldCells || dense <= kLeastSlabWidth);
  std::size_t width = holds ? dense : std::max(kSlabCells / padded_rows_, kLeastSlabWidth);
  if (slab_by_thread_) width = kCachedCells / padded_rows_;
  for (const Layout layout : {kPoint, kInterval, kLevel}) {
    cut_slabs(static_cast<Panel::Kind>(layout), features[layout], width);
  }
  if (holds) {
    for (const Slab& slab : slabs_) panels_.push_back(pack(slab));
  } else {
    band_ = std::min(std::max(band_, kLeastSlabBand), padded_rows_);
  }
  distances_ = Buffer<double>(static_cast<std::size_t>(band_) * padded_rows_);

  const auto is_empty = [](const auto& column) { return column.empty(); };
  entries.erase(std::remove_if(entries.begin(), entries.end(), is_empty), entries.end());
  sparse_ = SparsePanel(std::move(features[kSparse]), std::move(entries), view.rows());
}

double Distances::bytes_for(const View& view) {
  const double band = std::min<double>(1.0 * view.rows() * view.rows(), kMostBandCells);
  const double slab = std::max<double>(kMostHeldCells, 1.0 * kLeastSlabWidth * view.rows());
  return sizeof(double) * (band + std::min(view.stored_cells(), slab));
}

void Distances::cut_slabs(Panel::Kind kind, const std::vector<int>& features, std::size_t width) {
  for (std::size_t begin = 0; begin < features.size(); begin += width) {
    const std::size_t end = std::min(begin + width, features.size());
    slabs_.push_back({kind, {features.data() + begin, features.data() + end}});
  }
}

Panel Distances::pack(const Slab& slab) const {
  Panel panel(slab.kind, slab.features, view_.rows());
  const int count = static_cast<int>(panel.features().size());
  parallel_blocks(count, 4 + kCachedCells / padded_rows_, [&](int begin, int end) {
    ColumnReader reader(view_);
    std::vector<double> values(padded_rows_, 0);
    for (int slot = begin; slot < end; ++slot) {
      const int feature = panel.features()[slot];
      const Span<const double> cells = reader.read_dense(feature);
      std::transform(view_rows_.begin(), view_rows_.end(), values.begin(),
                     [cells](int row) { return cells[row]; });
      if (panel.kind() == Panel::Kind::kLevel) {
        constexpr Scaling kAlwaysOne{0, -1, 1};
        panel.fill(slot, 0, values.data(), {}, std::nan(""));
        panel.fill(slot, 1, values.data(), kAlwaysOne, 1 - 1 / (ranges_[feature].high + 1));
        continue;
      }
      for (int plane = 0; plane < panel.planes(); ++plane) {
        panel.fill(slot, plane, values.data(), Scaling::to_unit(ranges_[feature]), plane);
      }
    }
  });
  panel.finish();
  return panel;
}

void Distances::for_panels(const std::function<void(Span<const Panel>)>& use) const {
  if (!panels_.empty()) return use(panels_);
  for (const Slab& slab : slabs_) {
    const Panel panel = pack(slab);
    use({&panel, 1});
  }
}

double Distances::tolerance() const { return 1e-12 * std::max(view_.features(), 100); }

// Works through squares of tiles, as large as leaves enough of them for the threads. A tile whose
// mirror image is also in the band is computed once.
void Distances::fill_band(int begin, int end, Span<const Panel> panels, bool adds) {
  const int first = begin / kStrip;
  const int last = (end + kStrip - 1) / kStrip;
  const int strips = padded_rows_ / kStrip;
  const int side = std::clamp(strips / 3, 1, 6);
  const std::size_t across = (strips + side - 1) / side;
  const std::size_t down = (last - first + side - 1) / side;
  parallel_for(down * across, [&](std::size_t square) {
    const int top = first + static_cast<int>(square / across) * side;
    const int left = static_cast<int>(square % across) * side;
    std::vector<Panel::Tile> tiles;
    tiles.reserve(side * side);
    for (int i = top; i < std::min(top + side, last); ++i) {
      for (int j = left; j < std::min(left + side, strips); ++j) {
        if (j < first || j >= i) tiles.push_back({{}, i, j});
      }
    }
    for (const Panel& panel : panels) panel.add_distances(tiles);
    write_tiles(tiles, first, last, adds);
  });
}

// The slabs' distances are added up in their order, whichever thread found them.
void Distances::fill_from_slabs() {
  constexpr std::size_t kSlabsAtOnce = 32;
  const int strips = padded_rows_ / kStrip;
  const std::size_t count = strips * (strips + 1) / 2;
  const Buffer<Panel::Tile> found((kSlabsAtOnce + 1) * count);
  const auto cleared = [&](std::size_t part) {
    Panel::Tile* tile = &found[part * count];
    for (int i = 0; i < strips; ++i) {
      for (int j = i; j < strips; ++j) *tile++ = {{}, i, j};
    }
    return Span<Panel::Tile>(tile - count, count);
  };
  const Span<Panel::Tile> totals = cleared(kSlabsAtOnce);
  for (std::size_t first = 0; first < slabs_.size(); first += kSlabsAtOnce) {
    const std::size_t parts = std::min(kSlabsAtOnce, slabs_.size() - first);
    parallel_for(
        parts, [&](std::size_t part) { pack(slabs_[first + part]).add_distances(cleared(part)); });
    for (std::size_t tile = 0; tile < parts * count; ++tile) {
      add_multiple(totals[tile % count].cells.data(), 1, found[tile].cells.data(), kStrip * kStrip);
    }
  }
  write_tiles(totals, 0, strips, false);
}

// Writes tiles, and their mirror images, into the band of some strips.
void Distances::write_tiles(Span<Panel::Tile> tiles, int first_strip, int last_strip, bool adds) {
  const auto corner = [&](int row_strip, int column_strip) {
    const std::size_t down = row_strip - first_strip;
    return distances_.data() + (down * padded_rows_ + column_strip) * kStrip;
  };
  for (auto& [cells, i, j] : tiles) {
    for (std::size_t row = 0; adds && row < kStrip; ++row) {
      const double* earlier = corner(i, j) + row * padded_rows_;
      for (int column = 0; column < kStrip; ++column)
        cells[row * kStrip + column] += earlier[column];
    }
    for (std::size_t row = 0; row < kStrip; ++row) {
      std::copy_n(&cells[row * kStrip], kStrip, corner(i, j) + row * padded_rows_);
      if (j <= i || j >= last_strip) continue;
      double* mirror = corner(j, i) + row * padded_rows_;
      for (int column = 0; column < kStrip; ++column) mirror[column] = cells[column * kStrip + row];
    }
  }
}

void Distances::for_band(int begin, const std::function<void(int, Span<double>)>& visit) {
  const int end = std::min(begin + band_, view_.rows());
  bool is_filled = slab_by_thread_;
  if (slab_by_thread_) {
    fill_from_slabs();
  } else {
    for_panels([&](Span<const Panel> panels) {
      fill_band(begin, end, panels, std::exchange(is_filled, true));
    });
  }
  parallel_blocks(end - begin, 1 + (1 << 15) / padded_rows_, [&](int from, int to) {
    for (int i = from; i < to; ++i) {
      double* distances = distances_.data() + static_cast<std::size_t>(i) * padded_rows_;
      if (!is_filled) std::fill_n(distances, view_.rows(), 0.0);
      sparse_.add_distances(begin + i, distances);
      visit(begin + i, {distances, view_rows_.size()});
    }
  });
}

void Distances::add_differences(Span<const Neighbourhood> pairs, std::vector<double>& sums) const {
  if (slab_by_thread_) {
    parallel_for(slabs_.size(),
                 [&](std::size_t i) { pack(slabs_[i]).add_differences(pairs, sums); });
  } else {
    for_panels([&](Span<const Panel> panels) {
      for (const Panel& panel : panels) panel.add_differences(pairs, sums);
    });
  }
  sparse_.add_differences(pairs, sums);
}

}  // namespace featsemble
