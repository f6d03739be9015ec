#include "models/pairwise.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace featsemble {

namespace {

constexpr double kLeastSlope = 1e-3;
constexpr double kMostSlope = 1e6;
constexpr int kMostSteps = 50;
// Enough that the winner is never taken to tie.
constexpr double kLead = 1e-9;

// The least change that puts the winner first: it shares evenly with the classes above it.
void promote(std::size_t winner, Span<double> probabilities) {
  double level = probabilities[winner];
  if (*std::max_element(probabilities.begin(), probabilities.end()) > level) {
    std::vector<double> sorted(probabilities.begin(), probabilities.end());
    std::sort(sorted.begin(), sorted.end(), std::greater<>());
    for (std::size_t i = 0; i < sorted.size() && sorted[i] > level; ++i) {
      level += (sorted[i] - level) / static_cast<double>(i + 2);
    }
  }
  for (double& probability : probabilities) probability = std::min(probability, level);
  probabilities[winner] = level * (1 + kLead * static_cast<double>(probabilities.size()));
}

}  // namespace

// The loss's derivative is concave in a positive slope, so Newton's steps rise to its root.
double calibrate(const std::vector<HeldOut>& rows, int firsts, int seconds) {
  if (rows.empty()) return 1;
  double slope = kLeastSlope;
  for (int step = 0; step < kMostSteps && slope < kMostSlope; ++step) {
    double gain = 0;
    double curvature = 0;
    for (const HeldOut& row : rows) {
      const double target = row.is_first ? (firsts + 1.0) / (firsts + 2.0) : 1 / (seconds + 2.0);
      const double fitted = 1 / (1 + std::exp(-slope * row.decision));
      gain += row.weight * row.decision * (target - fitted);
      curvature += row.weight * row.decision * row.decision * fitted * (1 - fitted);
    }
    if (!(gain > 1e-3 * slope * curvature)) break;
    slope = std::min(slope + gain / curvature, kMostSlope);
  }
  return slope;
}

// Price et al. (1994): 1 / P(i) is the sum over all classes j of the odds of j against i.
void couple(Span<const double> decisions, Span<const double> slopes, Span<double> probabilities) {
  const std::size_t classes = probabilities.size();
  std::vector<int> votes(classes, 0);
  std::fill(probabilities.begin(), probabilities.end(), 1.0);
  for (std::size_t first = 0, pair = 0; first < classes; ++first) {
    for (std::size_t second = first + 1; second < classes; ++second, ++pair) {
      ++votes[decisions[pair] > 0 ? first : second];
      const double odds = std::exp(std::clamp(slopes[pair] * decisions[pair], -300.0, 300.0));
      probabilities[first] += 1 / odds;
      probabilities[second] += odds;
    }
  }
  for (double& probability : probabilities) probability = 1 / probability;
  promote(std::max_element(votes.begin(), votes.end()) - votes.begin(), probabilities);
}

}  // namespace featsemble
