// Nearest neighbours by squared Euclidean distance. A numeric gap takes the mean. Two levels differ
// by 0 or 2, as two standardised numbers do on average, and by 1 where either is a gap.
//
// The model holds the training rows: "points" for numeric features and "codes" for nominal ones,
// each in strips of 16 rows within which feature follows feature. In a large model, features that
// are nearly all zero are kept as listed_features.h says.

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/simd.h"
#include "data/moments.h"
#include "models/classifier.h"
#include "models/listed_features.h"
#include "models/nearest.h"

namespace featsemble {

namespace {

constexpr int kStrip = 16;
constexpr int kCasesAtOnce = 4;

struct SquaredDifference {
  template <class V>
  FEATSEMBLE_KERNEL void add(V& sum, double own, const V& other) {
    sum += (other - own) * (other - own);
  }
};

struct Mismatch {
  template <class V>
  FEATSEMBLE_KERNEL void add(V& sum, double own, const V& other) {
    const V square = (other - own) * (other - own);
    sum += square >= 0 ? (square > 0 ? 2 - V{} : V{}) : 1 - V{};
  }
};

// Adds the distances from some cases, as lay_out() gives them, to every training row. All the cases
// use a strip while it is in the cache.
template <class Term>
struct AddDistances {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(Span<const double> cases, const double* strips, std::size_t features,
                             std::size_t padded_rows, double* distances) {
    using V = Vector<double, Bytes>;
    constexpr std::size_t kLanes = Bytes / sizeof(double);
    for (std::size_t row = 0; row < padded_rows; row += 2 * kLanes) {
      const double* others = strips + row / kStrip * kStrip * features + row % kStrip;
      double* corner = distances + row;
      for (const double* own = cases.begin(); own != cases.end();
           corner += kCasesAtOnce * padded_rows) {
        V sums[2 * kCasesAtOnce];
        FEATSEMBLE_UNROLL
        for (int i = 0; i < 2 * kCasesAtOnce; ++i)
          load(sums[i], corner + i / 2 * padded_rows + i % 2 * kLanes);
        for (std::size_t feature = 0; feature < features; ++feature, own += kCasesAtOnce) {
          V other[2];
          load(other[0], others + feature * kStrip);
          load(other[1], others + feature * kStrip + kLanes);
          FEATSEMBLE_UNROLL
          for (int i = 0; i < 2 * kCasesAtOnce; ++i) Term::add(sums[i], own[i / 2], other[i % 2]);
        }
        FEATSEMBLE_UNROLL
        for (int i = 0; i < 2 * kCasesAtOnce; ++i)
          store(corner + i / 2 * padded_rows + i % 2 * kLanes, sums[i]);
      }
    }
  }
};

std::size_t pad(std::size_t rows) { return (rows + kStrip - 1) / kStrip * kStrip; }

// Writes `value(row)` for all rows as the feature `slot` of `count`.
template <class Value>
void fill_strips(std::vector<double>& strips, std::size_t slot, std::size_t count, std::size_t rows,
                 Value value) {
  for (std::size_t row = 0; row < rows; ++row) {
    strips[(row / kStrip * count + slot) * kStrip + row % kStrip] = value(row);
  }
}

// For each feature, the three numbers of its Scaling. A constant one is scaled to nothing.
std::vector<double> find_scalings(const View& view, bool scale) {
  std::vector<double> scalings(std::size_t{3} * view.features());
  view.for_feature_blocks([&](int begin, int end) {
    ColumnReader reader(view);
    MomentReader moments(view);
    for (int feature = begin; feature < end; ++feature) {
      if (view.nominal(feature)) continue;
      moments.read(reader.read(feature));
      const double variance = moments.overall().variance;
      double* scaling = &scalings[std::size_t{3} * feature];
      scaling[0] = moments.unit();
      scaling[1] = moments.overall().mean;
      if (variance > 0) scaling[2] = 1 / (scale ? std::sqrt(variance) : moments.unit());
    }
  });
  return scalings;
}

// Lays out cases from `first` to `last` in fours, within which feature follows feature.
template <class Transform>
std::vector<double> lay_out(const Cases& cases, int first, int last,
                            const std::vector<double>& features, Transform transform) {
  const std::size_t count = last - first;
  std::vector<double> out((count + kCasesAtOnce - 1) / kCasesAtOnce * kCasesAtOnce *
                          features.size());
  for (std::size_t slot = 0; slot < features.size(); ++slot) {
    const double* cells = &cases.column(static_cast<int>(features[slot]))[first];
    for (std::size_t i = 0; i < count; ++i) {
      out[(i / kCasesAtOnce * features.size() + slot) * kCasesAtOnce + i % kCasesAtOnce] =
          transform(cells[i], slot);
    }
  }
  return out;
}

}  // namespace

Model fit_knn(Lesson lesson) {
  const View& view = lesson.view;
  const std::vector<int> listed = count_listed_cells(view);
  if (static_cast<double>(std::count(listed.begin(), listed.end(), -1)) * view.rows() > 1e9) {
    throw InputError("`clf_knn()` stores at most a billion cells. Select fewer features first.");
  }
  Model model;
  model["k"] = {1.0 * std::min(lesson.spec.integer("k"), view.rows())};
  model["labels"].assign(view.labels().begin(), view.labels().end());
  std::vector<double>& numeric = model["numeric"];
  std::vector<double>& nominal = model["nominal"];
  std::vector<double>& scalings = model["scalings"];
  const std::vector<double> all_scalings = find_scalings(view, lesson.spec.flag("scale"));
  for (int feature = 0; feature < view.features(); ++feature) {
    if (listed[feature] >= 0) continue;
    (view.nominal(feature) ? nominal : numeric).push_back(feature);
    const double* scaling = &all_scalings[std::size_t{3} * feature];
    if (!view.nominal(feature)) scalings.insert(scalings.end(), scaling, scaling + 3);
  }
  save_listed(view, listed, all_scalings, model);

  std::vector<double>& points = model["points"];
  points.resize(pad(view.rows()) * numeric.size());
  const int block = 1 + (1 << 15) / view.rows();
  parallel_blocks(static_cast<int>(numeric.size()), block, [&](int begin, int end) {
    ColumnReader reader(view);
    for (int slot = begin; slot < end; ++slot) {
      const Span<const double> values = reader.read_dense(static_cast<int>(numeric[slot]));
      fill_strips(points, slot, numeric.size(), view.rows(),
                  [&](std::size_t row) { return standardise(values[row], &scalings[3 * slot]); });
    }
  });
  std::vector<double>& codes = model["codes"];
  codes.resize(pad(view.rows()) * nominal.size());
  parallel_blocks(static_cast<int>(nominal.size()), block, [&](int begin, int end) {
    for (int slot = begin; slot < end; ++slot) {
      const Column& column = view.column(static_cast<int>(nominal[slot]));
      fill_strips(codes, slot, nominal.size(), view.rows(),
                  [&](std::size_t row) { return column.at(view.table_rows()[row]); });
    }
  });
  return model;
}

void mark_knn_features(const Model& model, Span<Reading> readings) {
  for (Reading& reading : readings) reading.whole = true;
  for (const UnusualCells::Feature& own : listed_features(model)) {
    readings[own.feature] = {false, true};
  }
}

void check_knn_cases(const Model& model, std::size_t cases) {
  constexpr double kMostWork = 1e14;
  // Finding the nearest costs as much as this many features.
  constexpr std::size_t kFeaturesPerPair = 50;
  const std::size_t features = model.at("numeric").size() + model.at("nominal").size();
  const std::size_t each = model.at("labels").size() * (features + kFeaturesPerPair);
  if (static_cast<double>(each) * static_cast<double>(cases) > kMostWork) {
    throw InputError(
        "`clf_knn()` would take hours: its limit on training rows x new rows x (features + 50) is "
        "10^14. Train on a sample, or use `clf_forest()`.");
  }
}

void predict_knn(const Model& model, const Cases& cases, int classes, double* probabilities) {
  const std::vector<double>& labels = model.at("labels");
  const std::vector<double>& numeric = model.at("numeric");
  const std::vector<double>& nominal = model.at("nominal");
  const std::vector<double>& scalings = model.at("scalings");
  const int k = static_cast<int>(model.at("k")[0]);
  const std::size_t padded_rows = pad(labels.size());
  const std::vector<UnusualCells::Feature> listed = listed_features(model);
  const UnusualCells unusual(cases, listed);
  // Small models take many cases a subtask, and large ones as many as stay within the cache.
  const double cost = static_cast<double>(padded_rows * (numeric.size() + nominal.size() + 8));
  const int most = std::min(8, 1 + cases.rows / (2 * kCasesAtOnce));
  const int fours = cost < (1 << 17) ? 1 : std::clamp(static_cast<int>(3e8 / cost), 1, most);
  const int together = fours * kCasesAtOnce;
  parallel_blocks(
      cases.rows, together * (1 + static_cast<int>((1 << 16) / cost)), [&](int begin, int end) {
        std::vector<double> distances(padded_rows * together);
        std::vector<Neighbour> nearest;
        for (int first = begin; first < end; first += together) {
          const int last = std::min(first + together, end);
          const std::vector<double> points =
              lay_out(cases, first, last, numeric, [&](double cell, std::size_t slot) {
                return standardise(cell, &scalings[3 * slot]);
              });
          const std::vector<double> codes =
              lay_out(cases, first, last, nominal, [](double cell, std::size_t) { return cell; });
          std::fill(distances.begin(), distances.end(), 0.0);
          dispatch<AddDistances<SquaredDifference>>(Span<const double>(points),
                                                    model.at("points").data(), numeric.size(),
                                                    padded_rows, distances.data());
          dispatch<AddDistances<Mismatch>>(Span<const double>(codes), model.at("codes").data(),
                                           nominal.size(), padded_rows, distances.data());
          for (int row = first; row < last; ++row) {
            double* own = &distances[(row - first) * padded_rows];
            const double error = add_listed_distances(model, unusual.of(row), own);
            nearest.clear();
            add_nearest({own, labels.size()}, 0, k, {error, 1e-10}, 1, nearest);
            double* votes = probabilities + static_cast<std::size_t>(row) * classes;
            for (const auto& [other, weight] : nearest)
              votes[static_cast<int>(labels[other])] += weight;
          }
        }
      });
}

}  // namespace featsemble
