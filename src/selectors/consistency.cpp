// Subsets chosen by their inconsistency rate: the share of rows outside the majority class of their
// pattern.

#include <algorithm>

#include "data/patterns.h"
#include "selectors/best_first.h"
#include "selectors/selectors.h"

namespace featsemble {

namespace {

constexpr const char* kNothingNeeded =
    "no feature, once discretised, is needed to tell the classes apart as well as all can";

// The features that could split a pattern, from the highest SU with the class down.
std::vector<int> find_candidates(const CodedTable& table, const std::vector<double>& relevance) {
  const View& view = table.view();
  std::vector<int> features;
  for (int feature = 0; feature < view.features(); ++feature) {
    if (table[feature].splits && !view.is_always(feature)) features.push_back(feature);
  }
  order_features(view, relevance, features);
  return features;
}

Patterns patterns_of(const CodedTable& table, const std::vector<int>& features) {
  Patterns patterns(table);
  for (const int feature : table.view().always()) patterns.add(feature);
  for (const int feature : features) patterns.add(feature);
  return patterns;
}

// Goes through the features from last to first, and removes each one whose loss makes at most
// `allowed` more rows inconsistent. If that holds for a run of features it holds for each in turn,
// so runs are tried whole, and grow while they succeed.
std::vector<int> eliminate(const CodedTable& table, const std::vector<int>& features,
                           double allowed) {
  Patterns patterns = patterns_of(table, features);
  std::vector<int> kept;
  constexpr std::size_t kLongestRun = 64;
  std::size_t length = 1;
  for (std::size_t end = features.size(); end > 0;) {
    length = std::min(length, end);
    if (patterns.try_to_remove(Span<const int>(features).slice(end - length, end), allowed)) {
      end -= length;
      length = std::min(2 * length, kLongestRun);
    } else {
      if (length == 1) kept.push_back(features[--end]);
      length = (length + 3) / 4;
    }
  }
  return kept;
}

}  // namespace

// A small subset with the inconsistency rate of all features (Liu and Setiono 1996).
Result select_consistency(Request request) {
  const View& view = request.view;
  const Discretizer discretizer(request.spec);
  const CodedTable& table = CodedTable::of(view, discretizer);
  const std::vector<double>& relevance = table.uncertainties();
  const std::vector<int> candidates = find_candidates(table, relevance);
  const auto features_at = [&](std::vector<int> places) {
    for (int& place : places) place = candidates[place];
    return places;
  };
  const auto merit = [&](int inconsistent) { return 1 - 1.0 * inconsistent / table.rows(); };

  BestFirst search;
  search.moves = static_cast<int>(candidates.size());
  search.empty_merit = merit(patterns_of(table, {}).inconsistency());
  search.ceiling = merit(patterns_of(table, candidates).inconsistency());
  search.patience = request.spec.integer("patience");
  std::vector<int> chosen =
      features_at(search.run([&](const auto& set, std::vector<double>& merits) {
        const std::vector<int> counts =
            patterns_of(table, features_at(set)).inconsistency_with_each(candidates);
        std::transform(counts.begin(), counts.end(), merits.begin(), merit);
      }));

  // Where only several features together would help, the search stops short. Then the others join,
  // and are the first to be tried for removal.
  if (merit(patterns_of(table, chosen).inconsistency()) < search.ceiling) {
    const std::vector<int> found = chosen;
    for (const int feature : candidates) {
      if (std::find(found.begin(), found.end(), feature) == found.end()) chosen.push_back(feature);
    }
  }
  return choose_subset(view, eliminate(table, chosen, 0), relevance, kNothingNeeded);
}

// INTERACT (Zhao and Liu 2007): from the lowest SU with the class up, removes each feature whose
// loss raises the inconsistency rate by at most delta.
Result select_interact(Request request) {
  const View& view = request.view;
  Discretizer discretizer(request.spec);
  // The MDL rule would not cut the 0/1 features of an exclusive or, which are what this is for.
  discretizer.cuts_binary = true;
  const CodedTable& table = CodedTable::of(view, discretizer);
  const std::vector<double>& relevance = table.uncertainties();
  const double allowed = request.spec.number("delta") * table.rows() + 1e-9;
  return choose_subset(view, eliminate(table, find_candidates(table, relevance), allowed),
                       relevance, kNothingNeeded);
}

}  // namespace featsemble
