// Naive Bayes, with a normal density for each numeric feature and class, and smoothed level shares
// for each nominal one. A gap, or a level never seen, is no evidence.
//
// The model's "terms" holds, from "starts"[feature] on:
//   numeric: the unit of its moments, then by class the mean, 1 / sd and log sd;
//   nominal: for each level by ascending code, the code and then by class the log share.
// A constant feature has none. In a large model, "rare" holds a pair for each feature that has one
// usual cell in nearly every row: its number and that cell.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/level_counts.h"
#include "data/moments.h"
#include "models/classifier.h"
#include "models/listed_features.h"

namespace featsemble {

namespace {

// A class that is constant in a feature would otherwise rule out every other value.
constexpr double kLeastShareOfVariance = 1e-4;

void add_normal_terms(const MomentReader& moments, std::vector<double>& terms) {
  const MomentReader::Spread& overall = moments.overall();
  if (overall.variance == 0) return;
  terms.reserve(1 + 3 * moments.by_class().size());
  terms.push_back(moments.unit());
  for (const MomentReader::Spread& own : moments.by_class()) {
    const double variance = own.rows > 1 ? own.variance : overall.variance;
    const double sd = std::sqrt(std::max(variance, kLeastShareOfVariance * overall.variance));
    for (const double term : {own.rows > 0 ? own.mean : overall.mean, 1 / sd, std::log(sd)}) {
      terms.push_back(term);
    }
  }
}

void add_level_terms(const Contingency& counts, const std::vector<double>& codes, int classes,
                     double laplace, std::vector<double>& terms) {
  std::vector<int> levels(codes.size());
  std::iota(levels.begin(), levels.end(), 0);
  std::vector<double> totals(classes, 0);
  for (const int level : levels) {
    for (int label = 0; label < classes; ++label)
      totals[label] += counts.at(level, label) + laplace;
  }
  std::sort(levels.begin(), levels.end(), [&](int a, int b) { return codes[a] < codes[b]; });
  for (const int level : levels) {
    terms.push_back(codes[level]);
    for (int label = 0; label < classes; ++label) {
      terms.push_back(std::log((counts.at(level, label) + laplace) / totals[label]));
    }
  }
}

void add_normal_evidence(const double* terms, double cell, Span<double> logarithms) {
  const double value = cell * *terms++;
  for (double& logarithm : logarithms) {
    const double z = std::min(std::fabs((value - terms[0]) * terms[1]), 1e100);
    logarithm -= z * z / 2 + terms[2];
    terms += 3;
  }
}

void add_level_evidence(Span<const double> terms, double code, Span<double> logarithms) {
  const std::size_t stride = logarithms.size() + 1;
  const double* level = terms.data();
  for (std::size_t count = terms.size() / stride; count > 1; count -= count / 2) {
    level += level[count / 2 * stride] <= code ? count / 2 * stride : 0;
  }
  if (*level != code) return;
  for (double& logarithm : logarithms) logarithm += *++level;
}

// Adds the evidence of a feature's cells to the logarithms of some rows, one after another.
class Evidence {
 public:
  explicit Evidence(const Model& model)
      : starts_(model.at("starts")), nominal_(model.at("nominal")), terms_(model.at("terms")) {}

  void add(int feature, Span<const double> cells, Span<double> logarithms) const {
    const Span<const double> terms = terms_.slice(static_cast<std::size_t>(starts_[feature]),
                                                  static_cast<std::size_t>(starts_[feature + 1]));
    if (terms.empty()) return;
    for (const double cell : cells) {
      if (!std::isnan(cell)) {
        nominal_[feature] != 0 ? add_level_evidence(terms, cell, logarithms)
                               : add_normal_evidence(terms.data(), cell, logarithms);
      }
      logarithms = {logarithms.end(), logarithms.size()};
    }
  }

 private:
  Span<const double> starts_;
  Span<const double> nominal_;
  Span<const double> terms_;
};

std::vector<UnusualCells::Feature> rare_features(const Model& model) {
  std::vector<UnusualCells::Feature> features;
  if (model.count("rare") == 0) return features;
  const std::vector<double>& rare = model.at("rare");
  for (std::size_t i = 0; i < rare.size(); i += 2) {
    features.push_back({static_cast<int>(rare[i]), rare[i + 1]});
  }
  return features;
}

}  // namespace

Model fit_naive_bayes(Lesson lesson) {
  const View& view = lesson.view;
  const double laplace = lesson.spec.number("laplace");
  std::vector<std::vector<double>> terms(view.features());
  std::vector<double> usual(view.features(), 0);
  view.for_feature_blocks([&](int begin, int end) {
    ColumnReader reader(view);
    LevelCounts counts(view);
    MomentReader moments(view);
    for (int feature = begin; feature < end; ++feature) {
      const Cells cells = reader.read(feature);
      if (!view.nominal(feature)) {
        moments.read(cells);
        add_normal_terms(moments, terms[feature]);
      } else if (cells.levels > 1) {
        counts.count_nominal(feature, cells);
        const std::vector<double> codes = level_codes(view, feature, cells);
        add_level_terms(counts.table(), codes, view.classes(), laplace, terms[feature]);
        usual[feature] = codes[0];
      }
    }
  });
  Model model;
  for (const int weight : view.class_weights()) model["priors"].push_back(std::log(weight));
  std::vector<double>& all = model["terms"];
  std::vector<double>& starts = model["starts"] = {0};
  std::vector<double>& nominal = model["nominal"];
  const std::vector<int> unusual = count_listed_cells(view);
  std::vector<double> rare;
  for (int feature = 0; feature < view.features(); ++feature) {
    if (unusual[feature] >= 0 && !terms[feature].empty()) {
      rare.insert(rare.end(), {1.0 * feature, usual[feature]});
    }
    all.insert(all.end(), terms[feature].begin(), terms[feature].end());
    starts.push_back(static_cast<double>(all.size()));
    nominal.push_back(view.nominal(feature));
  }
  if (!rare.empty()) model["rare"] = std::move(rare);
  return model;
}

void mark_naive_bayes_features(const Model& model, Span<Reading> readings) {
  const std::vector<double>& starts = model.at("starts");
  for (std::size_t i = 0; i < readings.size(); ++i) readings[i].whole = starts[i] < starts[i + 1];
  for (const UnusualCells::Feature& own : rare_features(model)) {
    readings[own.feature] = {false, true};
  }
}

// Each case starts with the evidence of the rare features' usual cells, and gives back what it
// must.
void predict_naive_bayes(const Model& model, const Cases& cases, int classes,
                         double* probabilities) {
  const Evidence evidence(model);
  const std::vector<UnusualCells::Feature> rare = rare_features(model);
  const UnusualCells unusual(cases, rare);
  std::vector<double> start = model.at("priors");
  for (const auto& [feature, usual] : rare) evidence.add(feature, {&usual, 1}, start);
  std::vector<int> whole;
  for (int feature = 0; feature < cases.features; ++feature) {
    if (cases.cells[feature] != nullptr) whole.push_back(feature);
  }
  const auto row_of = [&](std::size_t row) {
    return Span<double>(probabilities + row * classes, classes);
  };
  // Few cases are still shared out, if each is much work.
  const double work = classes * (1 + static_cast<double>(whole.size()) + 2 * unusual.per_case());
  const int block = std::min(16, 1 + cases.rows / 2) + static_cast<int>((1 << 16) / work);
  parallel_blocks(cases.rows, block, [&](int begin, int end) {
    std::vector<double> given_back;
    for (int row = begin; row < end; ++row) {
      given_back.assign(classes, 0);
      for (const auto& [index, cell] : unusual.of(row)) {
        evidence.add(rare[index].feature, {&rare[index].usual, 1}, given_back);
        evidence.add(rare[index].feature, {&cell, 1}, row_of(row));
      }
      for (int label = 0; label < classes; ++label) {
        row_of(row)[label] += start[label] - given_back[label];
      }
    }
    for (const int feature : whole) {
      evidence.add(feature, cases.column(feature).slice(begin, end), row_of(begin));
    }
    for (int row = begin; row < end; ++row) exponentiate_row(row_of(row));
  });
}

}  // namespace featsemble
