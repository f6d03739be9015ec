// Statistics of a feature's ranks, on the rows where it is known.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "data/level_counts.h"
#include "selectors/selectors.h"

namespace featsemble {

namespace {

// Some rows of one class.
struct Share {
  int label;
  int weight;
};

// Reads a numeric feature as runs of equal values, from the smallest up.
class Runs {
 public:
  explicit Runs(const View& view) : view_(view), reader_(view), shares_(view.rows()) {}

  // Calls visit(the shares of a run), and returns the known weight of each class.
  template <class Visit>
  const std::vector<int>& walk(int feature, Visit visit) {
    const SortOrder order = reader_.read(feature);
    const auto share_of = [&](SortOrder::Entry entry) -> Share {
      return {view_.labels()[SortOrder::row(entry)], view_.weights()[SortOrder::row(entry)]};
    };
    const auto walk_entries = [&](Span<const SortOrder::Entry> entries) {
      for (std::size_t i = 0; i < entries.size();) {
        std::size_t count = 0;
        do {
          shares_[count++] = share_of(entries[i++]);
        } while (i < entries.size() && !SortOrder::is_new_value(entries[i]));
        visit(Span<const Share>(shares_.data(), count));
      }
    };
    known_ = view_.class_weights();
    for (const auto entry : order.gaps) known_[share_of(entry).label] -= share_of(entry).weight;

    walk_entries(order.entries.slice(0, order.negatives));
    if (reader_.zeros(order) > 0) {
      for (int label = 0; label < view_.classes(); ++label) shares_[label] = {label, known_[label]};
      for (const auto entry : order.entries) {
        shares_[share_of(entry).label].weight -= share_of(entry).weight;
      }
      visit(Span<const Share>(shares_.data(), known_.size()));
    }
    walk_entries(order.entries.slice(order.negatives, order.entries.size()));
    return known_;
  }

 private:
  const View& view_;
  OrderReader reader_;
  Buffer<Share> shares_;
  std::vector<int> known_;
};

// H = (n - 1) times the share of the ranks' variance that lies between classes.
class Kruskal {
 public:
  explicit Kruskal(const View& view) : rank_sums_(view.classes()) {}

  double of_numeric(Runs& runs, int feature) {
    std::fill(rank_sums_.begin(), rank_sums_.end(), 0);
    std::int64_t rows = 0;
    double spread = 0;  // four times the ranks' sum of squares about their mean
    const std::vector<int>& known = runs.walk(feature, [&](Span<const Share> run) {
      std::int64_t tied = 0;
      for (const Share& share : run) tied += share.weight;
      for (const Share& share : run) rank_sums_[share.label] += share.weight * (2 * rows + tied);
      spread += static_cast<double>(rows * tied) * static_cast<double>(rows + tied);
      rows += tied;
    });
    double between = 0;
    for (std::size_t label = 0; label < known.size(); ++label) {
      const auto excess = static_cast<double>(rank_sums_[label] - known[label] * rows);
      if (known[label] > 0) between += excess * excess / known[label];
    }
    return spread > 0 ? static_cast<double>(rows - 1) * between / spread : 0;
  }

  // For two levels, H is (n - 1) / n times chi-squared. More levels share it out.
  static double of_nominal(Contingency& table, int levels) {
    const double chi_squared = table.chi_squared();
    return (table.total() - 1) / table.total() * chi_squared / (levels - 1);
  }

 private:
  std::vector<std::int64_t> rank_sums_;  // of twice the rank, less one
};

// The mean over pairs of classes of max(AUC, 1 - AUC) (Hand and Till 2001).
class Auc {
 public:
  explicit Auc(const View& view)
      : classes_(view.classes()), below_(classes_), wins_(classes_ * classes_) {}

  double of_numeric(Runs& runs, int feature) {
    std::fill(below_.begin(), below_.end(), 0);
    std::fill(wins_.begin(), wins_.end(), 0);
    const std::vector<int>& known = runs.walk(feature, [&](Span<const Share> run) {
      for (const Share& share : run) {
        double* wins = &wins_[share.label * classes_];
        for (const double below : below_) *wins++ += share.weight * below;
      }
      for (const Share& share : run) below_[share.label] += share.weight;
    });
    return mean_over_pairs([&](std::size_t a, std::size_t b) {
      const double lead = std::fabs(wins_[a * classes_ + b] - wins_[b * classes_ + a]);
      return lead > 0 ? lead / known[a] / known[b] : 0;
    });
  }

  // For each pair of classes, the levels are put in the order that separates them best.
  double of_nominal(const Contingency& table, int levels) const {
    std::vector<std::pair<double, double>> counts;
    return mean_over_pairs([&](int a, int b) {
      check_cancelled();
      counts.clear();
      for (int level = 0; level < levels; ++level) {
        if (table.at(level, a) + table.at(level, b) == 0) continue;
        counts.emplace_back(table.at(level, a), table.at(level, b));
      }
      std::sort(counts.begin(), counts.end(), [](const auto& x, const auto& y) {
        return x.first * y.second < y.first * x.second;
      });
      double lead = 0;
      double below_a = 0;
      double below_b = 0;
      for (const auto& [in_a, in_b] : counts) {
        lead += in_a * below_b - in_b * below_a;
        below_a += in_a;
        below_b += in_b;
      }
      return lead > 0 ? lead / below_a / below_b : 0;
    });
  }

 private:
  // `lead` is the share of pairs of rows that one class wins, less the share that the other wins.
  template <class Lead>
  double mean_over_pairs(Lead lead) const {
    double sum = 0;
    for (std::size_t a = 0; a < classes_; ++a) {
      for (std::size_t b = 0; b < a; ++b) sum += lead(a, b);
    }
    return sum > 0 ? 0.5 + sum / static_cast<double>(classes_ * (classes_ - 1)) : 0.5;
  }

  std::size_t classes_;
  std::vector<double> below_;
  std::vector<double> wins_;  // pairs of rows in which the first class has the larger value
};

template <class Statistic>
Result rank_by(const View& view, double of_constant) {
  std::vector<double> scores(view.features(), of_constant);
  view.for_feature_blocks([&](int begin, int end) {
    Statistic statistic(view);
    Runs runs(view);
    ColumnReader reader(view);
    LevelCounts counts(view);
    for (int feature = begin; feature < end; ++feature) {
      check_cancelled();
      if (!view.nominal(feature)) {
        scores[feature] = statistic.of_numeric(runs, feature);
      } else if (const Cells cells = reader.read(feature); cells.levels > 1) {
        counts.count_nominal(feature, cells);
        scores[feature] = statistic.of_nominal(counts.table(), cells.levels);
      }
    }
  });
  return rank_by_score(view, scores);
}

}  // namespace

Result select_kruskal(Request request) { return rank_by<Kruskal>(request.view, 0); }

Result select_auc(Request request) {
  if (request.view.classes() > 1000) {
    throw InputError("`sel_auc()` compares all pairs of classes, and takes at most 1,000 classes.");
  }
  return rank_by<Auc>(request.view, 0.5);
}

}  // namespace featsemble
