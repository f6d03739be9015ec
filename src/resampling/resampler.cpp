#include "resampling/resampler.h"

#include <algorithm>

#include "base/error.h"
#include "base/random.h"

namespace featsemble {

Resampler::Resampler(const Spec& spec, const View& view, std::uint64_t seed)
    : view_(view),
      seed_(seed),
      count_(spec.integer("times")),
      with_replacement_(spec.name == "bootstrap") {
  if (spec.name == "subsample") {
    fraction_ = spec.number("fraction");
  } else if (!with_replacement_) {
    throw InputError("Unknown resampling scheme `" + spec.name + "`.");
  }
  find_strata(spec.flag("stratify"));
}

void Resampler::find_strata(bool stratify) {
  const std::vector<int>& units = view_.units();
  const std::vector<int>& labels = view_.labels();
  units_ = *std::max_element(units.begin(), units.end()) + 1;
  std::vector<int> rows = view_.every_row();
  if (units_ < view_.rows()) {
    std::stable_sort(rows.begin(), rows.end(), [&](int a, int b) { return units[a] < units[b]; });
  }
  strata_.resize(stratify ? view_.classes() : 1);
  std::vector<int> counts(view_.classes(), 0);
  for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    const int unit = units[rows[begin]];
    int commonest = labels[rows[begin]];
    for (; end < rows.size() && units[rows[end]] == unit; ++end) {
      if (++counts[labels[rows[end]]] > counts[commonest]) commonest = labels[rows[end]];
    }
    for (std::size_t i = begin; i < end; ++i) counts[labels[rows[i]]] = 0;
    strata_[stratify ? commonest : 0].push_back(unit);
  }
}

Sample Resampler::draw(int replicate) const {
  Random random(mix(seed_, replicate));
  std::vector<int> drawn(units_, 0);
  for (std::vector<int> stratum : strata_) {
    const int size = static_cast<int>(stratum.size());
    if (with_replacement_) {
      for (int i = 0; i < size; ++i) ++drawn[stratum[random.below(size)]];
    } else {
      const int count =
          std::min(size, std::max(1, static_cast<int>(fraction_ * size + 0.5 + 1e-9)));
      random.draw_to_front<int>(stratum, count);
      for (int i = 0; i < count; ++i) drawn[stratum[i]] = 1;
    }
  }
  Sample sample = view_.sample();
  for (int row = 0; row < view_.rows(); ++row) {
    sample.weights[view_.table_rows()[row]] *= drawn[view_.units()[row]];
  }
  return sample;
}

}  // namespace featsemble
