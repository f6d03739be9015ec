// Naive Bayes, with a normal density for each numeric feature and class, and smoothed level shares
// for each nominal one. A gap, or a level never seen, is no evidence.
//
// The model's "terms" holds, from "starts"[feature] on:
//   numeric: the unit of its moments, then by class the mean, 1 / sd and log sd;
//   nominal: for each level by ascending code, the code and then by class the log share.
// A constant feature has none.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/level_counts.h"
#include "data/moments.h"
#include "models/classifier.h"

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

}  // namespace

Model fit_naive_bayes(Lesson lesson) {
  const View& view = lesson.view;
  std::vector<std::vector<double>> terms(view.features());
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
        add_level_terms(counts.table(), level_codes(view, feature, cells), view.classes(),
                        lesson.spec.number("laplace"), terms[feature]);
      }
    }
  });
  Model model;
  for (const int weight : view.class_weights()) model["priors"].push_back(std::log(weight));
  std::vector<double>& all = model["terms"];
  std::vector<double>& starts = model["starts"] = {0};
  std::vector<double>& nominal = model["nominal"];
  for (int feature = 0; feature < view.features(); ++feature) {
    all.insert(all.end(), terms[feature].begin(), terms[feature].end());
    starts.push_back(static_cast<double>(all.size()));
    nominal.push_back(view.nominal(feature));
  }
  return model;
}

void predict_naive_bayes(const Model& model, const Cases& cases, int classes,
                         double* probabilities) {
  const std::vector<double>& starts = model.at("starts");
  const std::vector<double>& nominal = model.at("nominal");
  const std::vector<double>& priors = model.at("priors");
  const Span<const double> all = model.at("terms");
  const auto row_of = [&](std::size_t row) {
    return Span<double>(probabilities + row * classes, classes);
  };
  parallel_blocks(cases.rows, 16 + (1 << 17) / classes / cases.features, [&](int begin, int end) {
    for (int row = begin; row < end; ++row)
      std::copy(priors.begin(), priors.end(), row_of(row).begin());
    for (int feature = 0; feature < cases.features; ++feature) {
      const Span<const double> terms = all.slice(static_cast<std::size_t>(starts[feature]),
                                                 static_cast<std::size_t>(starts[feature + 1]));
      for (int row = begin; row < end && !terms.empty(); ++row) {
        const double cell = cases.column(feature)[row];
        if (std::isnan(cell)) continue;
        if (nominal[feature] != 0) {
          add_level_evidence(terms, cell, row_of(row));
        } else {
          add_normal_evidence(terms.data(), cell, row_of(row));
        }
      }
    }
    for (int row = begin; row < end; ++row) exponentiate_row(row_of(row));
  });
}

}  // namespace featsemble
