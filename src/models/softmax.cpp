#include "models/softmax.h"

#include <algorithm>
#include <cmath>

#include "models/lanes.h"

namespace featsemble {

namespace {

struct RaiseTo {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(double* largest, const double* values, int length) {
    for (int i = 0; i < length; i += Bytes / sizeof(double)) {
      Vector<double, Bytes> old, value;
      load(old, largest + i);
      load(value, values + i);
      store(largest + i, value > old ? value : old);
    }
  }
};

template <bool UpdateTotals>
struct MoveLinks {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(double* links, const double* change, double share, double* odds,
                             double* totals, int length) {
    using V = Vector<double, Bytes>;
    for (int i = 0; i < length; i += Bytes / sizeof(double)) {
      V link, step;
      load(link, links + i);
      load(step, change + i);
      link += share * step;
      store(links + i, link);
      exponentiate(link);
      if constexpr (UpdateTotals) {
        V total, old;
        load(total, totals + i);
        load(old, odds + i);
        const V others = total - old;
        store(totals + i, (others > 0 ? others : V{}) + link);
      }
      store(odds + i, link);
    }
  }
};

struct Differentiate {
  template <int Bytes>
  FEATSEMBLE_KERNEL void run(const double* odds, const double* totals, const double* shares,
                             const double* labels, double label, double* residuals,
                             double* curvatures, int length) {
    using V = Vector<double, Bytes>;
    // Keeps a Newton step finite where every probability has rounded to 0 or 1.
    constexpr double kLeastCurvature = 1e-14;
    for (int i = 0; i < length; i += Bytes / sizeof(double)) {
      V own, total, share, truth;
      load(own, odds + i);
      load(total, totals + i);
      load(share, shares + i);
      load(truth, labels + i);
      const V probability = own / total;
      const V rest = 1 - probability;
      const V curvature = probability * rest;
      store(residuals + i, share * (truth == label ? rest : -probability));
      store(curvatures + i,
            share * (curvature > kLeastCurvature ? curvature : kLeastCurvature - V{}));
    }
  }
};

}  // namespace

Softmax::Softmax(const Design& design)
    : design_(design),
      labels_(1, design.rows()),
      links_(design.view().classes(), design.rows()),
      odds_(design.view().classes(), design.rows()),
      totals_(1, design.rows()) {
  std::copy(design.view().labels().begin(), design.view().labels().end(), labels_[0]);
}

void Softmax::refresh() {
  const int length = design_.length();
  double* largest = totals_[0];
  std::copy_n(links_[0], length, largest);
  for (int label = 1; label < links_.count(); ++label) {
    dispatch<RaiseTo>(largest, links_[label], length);
  }
  for (int label = 0; label < links_.count(); ++label) {
    check_cancelled();
    dispatch<MoveLinks<false>>(links_[label], largest, -1.0, odds_[label], nullptr, length);
  }
  resum();
}

void Softmax::move(int label, const double* change, double share) {
  dispatch<MoveLinks<true>>(links_[label], change, share, odds_[label], totals_[0],
                            design_.length());
}

void Softmax::resum() {
  totals_.clear();
  for (int label = 0; label < odds_.count(); ++label) {
    add_multiple(totals_[0], 1, odds_[label], design_.length());
  }
}

double Softmax::loss() const {
  const std::vector<int>& labels = design_.view().labels();
  const std::vector<int>& weights = design_.view().weights();
  double total = 0;
  // Rows of weight 1 share a logarithm, for as long as their product is safe.
  double product = 1;
  for (int row = 0; row < design_.rows(); ++row) {
    total -= weights[row] * links_[labels[row]][row];
    if (weights[row] > 1) {
      total += weights[row] * std::log(totals_[0][row]);
      continue;
    }
    product *= totals_[0][row];
    if (product > 1e100 || product < 1e-100) {
      total += std::log(product);
      product = 1;
    }
  }
  return (total + std::log(product)) / design_.view().total_weight();
}

double Softmax::loss_change(int label, const double* change, double share) const {
  const std::vector<int>& labels = design_.view().labels();
  double total = 0;
  for (int row = 0; row < design_.rows(); ++row) {
    const double step = share * change[row];
    const double probability = odds_[label][row] / totals_[0][row];
    const double growth = std::log(1 - probability + probability * std::exp(step));
    total += design_.shares()[row] * (labels[row] == label ? growth - step : growth);
  }
  return total;
}

void Softmax::differentiate(int label, double* residuals, double* curvatures) const {
  dispatch<Differentiate>(odds_[label], totals_[0], design_.shares(), labels_[0],
                          static_cast<double>(label), residuals, curvatures, design_.length());
}

}  // namespace featsemble
