#include "models/listed_features.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace featsemble {

namespace {

// Smaller models keep every cell.
constexpr double kLeastCells = 1 << 22;
constexpr std::size_t kRowsPerEntry = 16;

enum Field : std::uint8_t { kFeature, kNominal, kUsual, kScaling, kEnd = kScaling + 3, kFields };

// One feature's part of "listed".
class Listed {
 public:
  explicit Listed(const double* fields) : fields_(fields) {}

  double usual() const { return place(fields_[kUsual]); }
  double place(double cell) const {
    return fields_[kNominal] != 0 ? cell : standardise(cell, fields_ + kScaling);
  }
  double term(double a, double b) const {
    if (fields_[kNominal] == 0) return (a - b) * (a - b);
    if (std::isnan(a) || std::isnan(b)) return 1;
    return a == b ? 0 : 2;
  }

 private:
  const double* fields_;
};

}  // namespace

std::vector<int> count_listed_cells(const View& view) {
  std::vector<int> counts(view.features(), -1);
  if (1.0 * view.rows() * view.features() < kLeastCells) return counts;
  view.for_feature_blocks([&](int begin, int end) {
    ColumnReader reader(view);
    for (int feature = begin; feature < end; ++feature) {
      const Cells cells = reader.read(feature);
      const int count = view.rows() - cells.zeros;
      if (count * kRowsPerEntry <= view.every_row().size()) counts[feature] = count;
    }
  });
  return counts;
}

void save_listed(const View& view, const std::vector<int>& counts,
                 const std::vector<double>& scalings, Model& model) {
  std::size_t features = 0;
  std::size_t total = 0;
  for (const int count : counts) {
    features += count >= 0;
    total += std::max(count, 0);
  }
  if (features == 0) return;
  std::vector<double>& listed = model["listed"];
  std::vector<double>& entries = model["entries"];
  std::vector<double>& row_sums = model["row_sums"] = std::vector<double>(view.rows(), 0);
  listed.reserve(features * kFields);
  entries.reserve(2 * total);
  ColumnReader reader(view);
  for (int feature = 0; feature < view.features(); ++feature) {
    if (counts[feature] < 0) continue;
    check_cancelled();
    const Cells cells = reader.read(feature);
    const bool nominal = view.nominal(feature);
    const std::vector<double> codes =
        nominal ? level_codes(view, feature, cells) : std::vector<double>();
    const double* scaling = &scalings[std::size_t{3} * feature];
    listed.insert(listed.end(), {1.0 * feature, nominal ? 1.0 : 0.0, nominal ? codes[0] : 0,
                                 scaling[0], scaling[1], scaling[2],
                                 static_cast<double>(entries.size()) + 2 * counts[feature]});
    const Listed own(&listed[listed.size() - kFields]);
    const auto add = [&](int row, double cell) {
      entries.insert(entries.end(), {1.0 * row, own.place(cell)});
      row_sums[row] += own.term(own.usual(), entries.back());
    };
    for (std::size_t i = 0; i < cells.rows.size(); ++i) {
      add(cells.rows[i], nominal ? codes[static_cast<int>(cells.values[i])] : cells.values[i]);
    }
    for (const int row : cells.gaps) add(row, std::numeric_limits<double>::quiet_NaN());
  }
}

std::vector<UnusualCells::Feature> listed_features(const Model& model) {
  std::vector<UnusualCells::Feature> features;
  if (model.count("listed") == 0) return features;
  const std::vector<double>& listed = model.at("listed");
  for (std::size_t at = 0; at < listed.size(); at += kFields) {
    features.push_back({static_cast<int>(listed[at + kFeature]), listed[at + kUsual]});
  }
  return features;
}

double add_listed_distances(const Model& model, Span<const UnusualCells::Cell> cells,
                            double* distances) {
  if (model.count("listed") == 0) return 0;
  const double* listed = model.at("listed").data();
  const double* entries = model.at("entries").data();
  double own_sum = 0;
  for (const auto [index, cell] : cells) {
    const double* fields = listed + static_cast<std::size_t>(index) * kFields;
    const Listed feature(fields);
    const double usual = feature.usual();
    const double own = feature.place(cell);
    const double own_term = feature.term(own, usual);
    own_sum += own_term;
    const auto end = static_cast<std::size_t>(fields[kEnd]);
    auto entry = static_cast<std::size_t>(index == 0 ? 0 : (fields - kFields)[kEnd]);
    for (; entry < end; entry += 2) {
      const double other = entries[entry + 1];
      distances[static_cast<std::size_t>(entries[entry])] +=
          feature.term(own, other) - own_term - feature.term(usual, other);
    }
  }
  for (const double row_sum : model.at("row_sums")) {
    *distances = std::max(*distances + (own_sum + row_sum), 0.0);
    ++distances;
  }
  return own_sum * 1e-13;
}

}  // namespace featsemble
