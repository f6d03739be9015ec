#include "models/importance.h"

#include <cmath>
#include <optional>

#include "base/sort.h"
#include "base/threads.h"
#include "models/permuter.h"

namespace featsemble {

namespace {

// What one tree says about one feature that it uses.
struct Credit {
  int feature;
  double value;
};

// The credits of a block's trees, tree after tree.
class Ledger {
 public:
  explicit Ledger(std::size_t features) : slots_(features, -1) {}

  // Gives each feature of the tree a credit of 0, and a slot from 0 that lasts until the next tree.
  void open(const Tree& tree) {
    for (const Credit& credit : current()) slots_[credit.feature] = -1;
    first_ = credits_.size();
    for (const TreeNode& node : tree.nodes) {
      if (node.is_leaf() || slots_[node.variable.feature] >= 0) continue;
      slots_[node.variable.feature] = static_cast<int>(credits_.size() - first_);
      credits_.push_back({node.variable.feature, 0});
    }
  }

  const std::vector<int>& slots() const { return slots_; }
  Span<Credit> current() { return Span<Credit>(credits_).slice(first_, credits_.size()); }
  std::vector<Credit> close() { return std::move(credits_); }

 private:
  std::vector<int> slots_;
  std::vector<Credit> credits_;
  std::size_t first_ = 0;
};

void credit_gains(const Tree& tree, Ledger& ledger) {
  const Span<Credit> credits = ledger.current();
  for (const TreeNode& node : tree.nodes) {
    if (node.is_leaf()) continue;
    credits[ledger.slots()[node.variable.feature]].value +=
        node.variable.shadow ? -node.gain : node.gain;
  }
}

void credit_losses(const Tree& tree, const std::vector<int>& out_of_bag, Permuter& permuter,
                   Ledger& ledger) {
  const Span<Credit> credits = ledger.current();
  const int count = static_cast<int>(credits.size());
  const std::vector<double>& losses = permuter.losses(tree, out_of_bag, ledger.slots(), count);
  for (int slot = 0; slot < count; ++slot) credits[slot].value = losses[slot];
}

std::vector<Credit> credit_block(const ForestPlan& plan, TreeMeasure measure, int begin, int end) {
  ForestGrower grower(plan, begin);
  Ledger ledger(plan.columns.size());
  std::optional<Permuter> permuter;
  if (measure == TreeMeasure::kPermutation) permuter.emplace(plan, mix(~plan.seed, begin));
  for (int i = begin; i < end; ++i) {
    const Tree& tree = grower.grow_next();
    ledger.open(tree);
    if (permuter) {
      credit_losses(tree, grower.out_of_bag(), *permuter, ledger);
    } else {
      credit_gains(tree, ledger);
    }
  }
  return ledger.close();
}

// For each feature, the first that has its ranks.
std::vector<int> find_originals(const View& view) {
  const std::vector<RankedColumn>& columns = ranked_columns(view);
  std::vector<std::uint64_t> hashes(view.features());
  std::vector<double> keys(view.features());
  view.for_feature_blocks([&](int begin, int end) {
    for (int feature = begin; feature < end; ++feature) {
      hashes[feature] = view.is_always(feature) ? mix(0, feature) : columns[feature].hash();
      keys[feature] = static_cast<double>(hashes[feature]);
    }
  });
  std::vector<int> originals(view.features());
  Sorter sorter;
  int original = -1;
  for (const int feature : sorter.order(keys)) {
    if (original < 0 || hashes[feature] != hashes[original]) original = feature;
    originals[feature] = original;
  }
  return originals;
}

}  // namespace

ForestImportance measure_importance(const ForestPlan& plan, TreeMeasure measure,
                                    Progress& progress) {
  // Credits are added in the order of the trees, a wave of blocks at a time to bound their memory.
  constexpr int kBlocksPerWave = 1024;
  const int block = plan.trees_per_block();
  std::vector<double> means(plan.columns.size(), 0);
  std::vector<double> squares(plan.columns.size(), 0);
  for (int first = 0, count = 0; first < plan.trees; first += count) {
    count = std::min(block * kBlocksPerWave, plan.trees - first);
    std::vector<std::vector<Credit>> wave((count + block - 1) / block);
    parallel_blocks(count, block, [&](int begin, int end) {
      wave[begin / block] = credit_block(plan, measure, first + begin, first + end);
      progress.advance(1.0 * (end - begin) / plan.trees);
    });
    for (const std::vector<Credit>& credits : wave) {
      for (const auto [feature, value] : credits) {
        means[feature] += value;
        squares[feature] += value * value;
      }
    }
  }
  std::vector<double> errors(means.size());
  for (std::size_t i = 0; i < means.size(); ++i) {
    // Credits that cancel on paper leave a trace of rounding.
    const bool is_noise = means[i] * means[i] < 1e-24 * squares[i];
    means[i] = is_noise ? 0 : means[i] / plan.trees;
    const double variance = squares[i] / plan.trees - means[i] * means[i];
    errors[i] = std::sqrt(std::max(0.0, variance) / plan.trees);
  }
  return {std::move(means), std::move(errors)};
}

void average_over_copies(const View& view, std::vector<double>& scores) {
  const auto& originals =
      view.shared<std::vector<int>>("originals by rank", [&] { return find_originals(view); });
  std::vector<double> sums(scores.size(), 0);
  std::vector<int> counts(scores.size(), 0);
  for (std::size_t feature = 0; feature < scores.size(); ++feature) {
    sums[originals[feature]] += scores[feature];
    ++counts[originals[feature]];
  }
  for (std::size_t feature = 0; feature < scores.size(); ++feature) {
    scores[feature] = sums[originals[feature]] / counts[originals[feature]];
  }
}

}  // namespace featsemble
