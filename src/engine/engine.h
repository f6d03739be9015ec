#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "aggregation/combiners.h"
#include "base/progress.h"
#include "base/spec.h"
#include "data/sample.h"
#include "data/table.h"
#include "selectors/result.h"

namespace featsemble {

// One run of a selector or ensemble. It is plain data: with the table, it gives the same outcome
// wherever it runs.
struct Task {
  Spec method;
  Sample sample;
  std::uint64_t master_seed = 0;
  std::uint64_t replicate = 0;  // tells repeats apart; within nested ensembles, a hash of the path
};

struct Outcome {
  Result result;
  std::vector<int> order;  // the columns with a rank, best first
  Members members;         // of an ensemble: for each resample, each selector
};

// Runs one of the caller's own selectors. It is only ever called on the caller's thread.
using Callback = std::function<Result(int index, const View& view, std::uint64_t seed)>;

// Must be called from within run_threaded().
Outcome run_task(const Table& table, const Task& task, const Callback& callback,
                 Progress& progress);

}  // namespace featsemble
