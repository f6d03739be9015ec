#include "engine/engine.h"

#include <algorithm>
#include <optional>
#include <string>

#include "aggregation/thresholds.h"
#include "base/threads.h"
#include "engine/registry.h"

namespace featsemble {

namespace {

void gather_remarks(const Members& members, std::vector<std::string>& remarks) {
  for (const SharedResult& member : members) {
    // Remarks on a member's figures, such as a bound on its errors, do not hold for the ensemble.
    if (!member->details.empty()) continue;
    for (const std::string& remark : member->remarks) {
      if (std::count(remarks.begin(), remarks.end(), remark) == 0) remarks.push_back(remark);
    }
  }
}

}  // namespace

std::vector<double> member_weights(const Spec& ensemble, std::size_t members) {
  std::vector<double> weights(members, 1);
  for (std::size_t i = 0; ensemble.has("weights") && i < members; ++i) {
    const std::vector<double>& by_selector = ensemble.sequence("weights");
    weights[i] = by_selector[i % by_selector.size()];
  }
  return weights;
}

Result Engine::run(const Spec& method, const View& view, std::uint64_t replicate,
                   Progress& progress) const {
  const std::uint64_t seed = seed_of(method, view, replicate);
  if (method.name == "ensemble") {
    const Members& all = members(method, view, replicate, progress);
    const std::vector<double> weights = member_weights(method, all.size());
    Result result =
        combine({method.part("combine"), view, all, weights, seed, callbacks_.classify});
    gather_remarks(all, result.remarks);
    return result;
  }
  if (method.callback < 0) {
    const RunSelector run_other = [this](const Spec& other, const View& part, std::uint64_t path,
                                         Progress& share) {
      return run_once(other, part, path, share);
    };
    return find_selector(method.name)
        .select({view, method, Random(seed), progress, callbacks_.classify, run_other});
  }
  Result result;
  on_calling_thread([&] { result = callbacks_.select(method.callback, view, seed); });
  return result;
}

SharedResult Engine::run_once(const Spec& method, const View& view, std::uint64_t replicate,
                              Progress& progress) const {
  return view.shared<SharedResult>("result " + key_of(method, view, replicate), [&] {
    return std::make_shared<const Result>(run(method, view, replicate, progress));
  });
}

Predictions Engine::classify(const Spec& classifier, const View& view, Span<const int> rows,
                             std::uint64_t replicate) const {
  return train_and_classify(classifier, view, rows, seed_of(classifier, view, replicate),
                            callbacks_.classify);
}

Outcome run_task(const Table& table, const Task& task, const Callbacks& callbacks,
                 Progress& progress) {
  const Engine engine(task.master_seed, callbacks);
  // Validation runs the method about four more times.
  const double share = is_validated(task.keep) ? 0.2 : 1;
  Outcome outcome;
  std::optional<View> view(std::in_place, table, task.sample);
  {
    Progress ranking(progress, share);
    outcome.result = engine.run(task.method, *view, task.replicate, ranking);
    if (task.method.name == "ensemble") {
      outcome.members = engine.members(task.method, *view, task.replicate, ranking);
    }
    outcome.order = best_first(*view, outcome.result);
  }
  // The work that the view shares is let go before the folds make their own.
  if (is_validated(task.keep)) view.emplace(table, task.sample);
  Progress sizing(progress, 1 - share);
  outcome.size =
      engine.choose_size(task.keep, task.method, outcome.result, *view, task.replicate, sizing);
  return outcome;
}

}  // namespace featsemble
