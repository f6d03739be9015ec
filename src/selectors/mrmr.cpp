#include "selectors/greedy.h"

namespace featsemble {

namespace {

Terms redundancy_with(const CodedTable& table, int chosen, double /*its_relevance*/) {
  return [partner = Partner(table.partition(chosen), table.view().xlogx())](
             Batch& batch, Batch::Lanes<double>& terms) {
    Batch::Lanes<Information> pairs;
    batch.cross(partner, pairs);
    for (int lane = 0; lane < batch.size(); ++lane) terms[lane] = pairs[lane].mutual;
  };
}

}  // namespace

// Minimum redundancy, maximum relevance (Peng, Long and Ding 2005): adds the feature f with the
// largest I(f; Y) minus the mean of I(f; s) over the features s already chosen.
Result select_mrmr(Request request) {
  return greedy_search(request, {Criterion::Fold::kRelevanceMinusMean, redundancy_with});
}

}  // namespace featsemble
