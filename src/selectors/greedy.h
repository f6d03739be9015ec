#pragma once

#include <functional>

#include "data/batch.h"
#include "selectors/selectors.h"

namespace featsemble {

// Writes the term of each feature of a batch with one feature already chosen.
using Terms = std::function<void(Batch&, Batch::Lanes<double>&)>;

// What a greedy information search maximises. The first feature is the most relevant one, where
// relevance is I(f; Y). After that, a candidate's score folds its terms with all those chosen.
struct Criterion {
  enum class Fold {
    kRelevanceMinusMean,  // of terms that are never negative
    kSum,
    kMinimum,
    kMinimumWithRelevance,
  };

  Fold fold;
  Terms (*terms_with)(const CodedTable& table, int chosen, double its_relevance);
};

// Fills `depth` places, starting from the view's `always` features. The rest follow by relevance.
// A feature with one level is no candidate: it would win whenever all others scored below zero.
Result greedy_search(const Request& request, const Criterion& criterion);

}  // namespace featsemble
