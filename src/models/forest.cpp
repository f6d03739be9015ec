#include "models/forest.h"

#include <cmath>
#include <numeric>

#include "base/error.h"

namespace featsemble {

ForestPlan plan_forest(const View& view, const std::vector<RankedColumn>& columns,
                       const std::vector<int>& always, const Spec& spec, std::uint64_t seed) {
  const auto competing = static_cast<double>(columns.size() - always.size());
  const int mtry = spec.has("mtry") ? spec.integer("mtry") : static_cast<int>(std::sqrt(competing));
  return {
      view, columns, seed, spec.integer("trees"), {mtry, spec.integer("min_node_size"), always}};
}

ForestGrower::ForestGrower(const ForestPlan& plan, int first_tree)
    : plan_(plan),
      subjects_(subjects_of(plan.view)),
      random_(mix(plan.seed, first_tree)),
      bag_(plan.view, plan.columns),
      rule_(plan.view),
      grower_(bag_, rule_, plan.options),
      donors_(subjects_),
      weights_(plan.view.rows()) {}

const Tree& ForestGrower::grow_next() {
  draw_weights();
  if (plan_.shadows) draw_shadows();
  bag_.fill(weights_, shadow_rows_);
  return grower_.grow(random_);
}

void ForestGrower::draw_weights() {
  const View& view = plan_.view;
  const int subjects = subjects_.groups();
  draws_.assign(subjects, 0);
  for (int i = 0; i < subjects; ++i) ++draws_[random_.below(subjects)];
  std::int64_t total = 0;
  for (int row = 0; row < view.rows(); ++row) {
    const std::int64_t weight = std::int64_t{view.weights()[row]} * draws_[view.units()[row]];
    weights_[row] = static_cast<int>(weight);
    total += weight;
  }
  if (total > INT32_MAX / 2) throw InputError("A tree's bootstrap sample has over 2^30 rows.");
  out_of_bag_.resize(subjects);
  std::size_t count = 0;
  for (int subject = 0; subject < subjects; ++subject) {
    out_of_bag_[count] = subject;
    count += draws_[subject] == 0;
  }
  out_of_bag_.resize(count);
}

void ForestGrower::draw_shadows() {
  const int subjects = subjects_.groups();
  shadow_rows_.resize(plan_.view.rows());
  lenders_.resize(subjects);
  std::iota(lenders_.begin(), lenders_.end(), 0);
  random_.draw_to_front<int>(lenders_, subjects);
  for (int subject = 0; subject < subjects; ++subject) {
    donors_.lend(lenders_[subject], subject, random_,
                 [this](int row, int donor) { shadow_rows_[row] = donor; });
  }
}

}  // namespace featsemble
