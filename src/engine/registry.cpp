#include "engine/registry.h"

#include "base/error.h"

namespace featsemble {

const std::vector<Selector>& registry() {
  static const std::vector<Selector> selectors{
      {"info_gain", select_info_gain, "ranker", "n p", "information gain"},
      {"gain_ratio", select_gain_ratio, "ranker", "n p", "gain ratio"},
      {"sym_uncertainty", select_sym_uncertainty, "ranker", "n p", "symmetrical uncertainty"},
      {"chi_squared", select_chi_squared, "ranker", "n p", "chi-squared"},
      {"anova", select_anova, "ranker", "n p", "ANOVA F"},
      {"relieff", select_relieff, "ranker", "n^2 p", "ReliefF"},
      {"mrmr", select_mrmr, "ranker", "depth n p", "mRMR"},
      {"svm_rfe", select_svm_rfe, "ranker", "n^2 p, and one fit a step", "SVM-RFE"},
      {"perceptron", select_perceptron, "ranker", "epochs classes n p", "perceptron weights (FS-P)"},
      {"lasso", select_lasso, "ranker", "path length x classes n p", "lasso or elastic net, by entry"},
  };
  return selectors;
}

const Selector& find_selector(const std::string& name) {
  for (const Selector& selector : registry()) {
    if (selector.name == name) return selector;
  }
  throw InputError("Unknown selector `" + name + "`.");
}

}  // namespace featsemble
