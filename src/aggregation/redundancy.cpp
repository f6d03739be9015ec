// A feature's score is multiplied by (1 - strength * SU^2) * need^strength. SU is its largest
// symmetrical uncertainty with a feature already placed. Need is the mean of 1 / (1 + D) over the
// pairs of classes that it separates, where D is how far the placed features separate that pair.

#include "aggregation/redundancy.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "aggregation/ballots.h"
#include "data/uncertainties.h"

namespace featsemble {

namespace {

constexpr int kDepth = 100;
constexpr int kMostClasses = 200;

// Unlike supervised cuts, these leave no weak feature with a single level.
Discretizer three_levels() {
  Spec spec;
  spec.texts["discretize"] = "sd";
  return Discretizer(spec);
}

// Each feature's largest SU with those placed so far.
class Overlaps {
 public:
  explicit Overlaps(const CodedTable& table) : table_(table), largest_(table.view().features(), 0) {
    std::vector<int> features(largest_.size());
    std::iota(features.begin(), features.end(), 0);
    batches_ = Batch::deal(table_, features);
  }

  double largest(int feature) const { return largest_[feature]; }

  void place(int placed) {
    for (Batch& batch : batches_) {
      for (int lane = 0; lane < batch.size(); ++lane) {
        if (batch.feature(lane) == placed) batch.retire(lane);
      }
    }
    for_uncertainties(table_, batches_, placed, [&](int feature, double uncertainty) {
      largest_[feature] = std::clamp(uncertainty, largest_[feature], 1.0);
    });
  }

 private:
  const CodedTable& table_;
  std::vector<double> largest_;
  std::vector<Batch> batches_;
};

// For each pair of classes, the squared Hellinger distance between a feature's levels in the two.
std::vector<double> separations(const CodedTable& table, int feature) {
  const View& view = table.view();
  const Partition levels = table.partition(feature);
  std::vector<double> distances(view.classes() * (view.classes() - 1) / 2, 0);
  std::vector<double> roots(view.classes());
  for (int level = 0; level < levels.groups(); ++level) {
    check_cancelled();
    std::fill(roots.begin(), roots.end(), 0.0);
    for (const int row : levels.members(level)) ++roots[table.labels()[row]];
    auto distance = distances.begin();
    for (int a = 0; a < view.classes(); ++a) {
      roots[a] = std::sqrt(roots[a] / view.class_weights()[a]);
      for (int b = 0; b < a; ++b) *distance++ += (roots[a] - roots[b]) * (roots[a] - roots[b]) / 2;
    }
  }
  return distances;
}

// How much the classes still need each feature. With two classes they need all alike.
class Needs {
 public:
  explicit Needs(const CodedTable& table) {
    const View& view = table.view();
    if (view.classes() <= 2 || view.classes() > kMostClasses) return;
    by_feature_.resize(view.features());
    view.for_feature_blocks([&](int begin, int end) {
      for (int feature = begin; feature < end; ++feature) {
        by_feature_[feature] = separations(table, feature);
      }
    });
    by_pair_.assign(by_feature_[0].size(), 1);
  }

  double least() const {
    return by_pair_.empty() ? 1 : *std::min_element(by_pair_.begin(), by_pair_.end());
  }

  double of(int feature) const {
    double weighted = 0;
    double total = 0;
    for (std::size_t pair = 0; pair < by_pair_.size(); ++pair) {
      weighted += by_feature_[feature][pair] * by_pair_[pair];
      total += by_feature_[feature][pair];
    }
    return total > 0 ? weighted / total : least();
  }

  void place(int feature) {
    for (std::size_t pair = 0; pair < by_pair_.size(); ++pair) {
      by_pair_[pair] = 1 / (1 / by_pair_[pair] + by_feature_[feature][pair]);
    }
  }

 private:
  std::vector<std::vector<double>> by_feature_;
  std::vector<double> by_pair_;
};

struct Contender {
  int feature;  // of the whole view
  int coded;    // of the view of the head
  double score;
};

}  // namespace

void discount_redundancy(const View& view, double strength, std::vector<double>& scores) {
  std::vector<int> head = head_of(view, rank_by_score(view, scores), kDepth);
  while (!head.empty() && !(scores[head.back()] > 0)) head.pop_back();
  if (head.empty()) return;
  std::vector<int> columns(head.size());
  std::transform(head.begin(), head.end(), columns.begin(),
                 [&](int feature) { return view.sample().columns[feature]; });
  Sample sample = view.sample().with_columns(columns);
  sample.always = view.sample().always;
  const View narrow(view.table(), std::move(sample));
  const CodedTable& table = CodedTable::of(narrow, three_levels());
  Overlaps overlaps(table);
  Needs needs(table);
  const auto place = [&](int coded) {
    check_cancelled();
    overlaps.place(coded);
    needs.place(coded);
  };
  for (const int coded : narrow.always()) place(coded);

  std::vector<Contender> waiting;
  for (std::size_t i = 0; i < head.size(); ++i) {
    waiting.push_back({head[i], narrow.feature_of(columns[i]), scores[head[i]]});
  }
  std::vector<Contender> placed;
  while (!waiting.empty()) {
    auto best = waiting.begin();
    double best_score = -1;
    for (auto next = waiting.begin(); next != waiting.end(); ++next) {
      const double overlap = overlaps.largest(next->coded);
      const double score = next->score * (1 - strength * overlap * overlap) *
                           std::pow(needs.of(next->coded), strength);
      if (score < best_score || are_tied(score, best_score)) continue;
      best = next;
      best_score = score;
    }
    placed.push_back({best->feature, best->coded, best_score});
    place(best->coded);
    waiting.erase(best);
  }

  const double for_the_rest = (1 - strength) * std::pow(needs.least(), strength);
  for (int feature = 0; feature < view.features(); ++feature) {
    if (!view.is_always(feature)) scores[feature] *= for_the_rest;
  }
  for (const Contender& contender : placed) scores[contender.feature] = contender.score;
}

}  // namespace featsemble
