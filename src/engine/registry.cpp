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
      {"forest", select_forest, "ranker", "trees n log(n) sqrt(p)", "random forest importance"},
      {"boruta", select_boruta, "subset", "runs trees n log(n) sqrt(p)", "Boruta"},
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
