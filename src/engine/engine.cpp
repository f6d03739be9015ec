#include "engine/engine.h"

#include <memory>
#include <string>

#include "aggregation/thresholds.h"
#include "base/error.h"
#include "base/threads.h"
#include "engine/registry.h"
#include "resampling/resampler.h"

namespace featsemble {

namespace {

using SharedResult = std::shared_ptr<const Result>;

// Runs a task and the subtasks that it unfolds into. A subtask is a specification, a view of its
// sample and a replicate; tasks on one sample share one view, and with it their common work.
class Engine {
 public:
  Engine(std::uint64_t master_seed, const Callback& callback)
      : master_seed_(master_seed), callback_(callback) {}

  Result run(const Spec& method, const View& view, std::uint64_t replicate, Progress& progress,
             Members& members) const {
    if (method.name == "ensemble") {
      members = run_members(method, view, replicate, progress);
      return combine(method.part("combine"), view, members);
    }
    const std::uint64_t seed = seed_of(method, view, replicate);
    if (method.callback < 0) {
      return find_selector(method.name).select({view, method, Random(seed), progress});
    }
    Result result;
    on_calling_thread([&] { result = callback_(method.callback, view, seed); });
    return result;
  }

 private:
  std::uint64_t seed_of(const Spec& spec, const View& view, std::uint64_t replicate) const {
    return mix(mix(mix(master_seed_, spec.hash()), view.hash()), replicate);
  }

  SharedResult run_member(const Spec& method, const View& view, std::uint64_t replicate,
                          Progress& progress) const {
    const auto compute = [&] {
      Members members;
      return std::make_shared<const Result>(run(method, view, replicate, progress, members));
    };
    // Two R functions with the same code can still differ, so their results are never reused.
    if (method.calls_back()) return compute();
    const std::string key = "result " + std::to_string(seed_of(method, view, replicate));
    return view.shared<SharedResult>(key, compute);
  }

  // The resamples depend on the split alone, so adding a selector changes no other member.
  Members run_members(const Spec& ensemble, const View& view, std::uint64_t replicate,
                      Progress& progress) const {
    const std::vector<Spec>& selectors = ensemble.list("selectors");
    if (selectors.empty()) throw InputError("An ensemble needs at least one selector.");
    Members members(selectors.size());
    const auto run_selectors = [&](const View& sample, std::uint64_t path, std::size_t first) {
      parallel_for(selectors.size(), [&](std::size_t i) {
        Progress share(progress, 1 / static_cast<double>(members.size()));
        SharedResult& member = members[first + i];
        member = run_member(selectors[i], sample, path, share);
        if (!ensemble.has("member_keep")) return;
        member =
            std::make_shared<Result>(cut_ranking(ensemble.part("member_keep"), sample, *member));
      });
    };
    if (!ensemble.has("resampling")) {
      run_selectors(view, replicate, 0);
      return members;
    }
    const Spec& split = ensemble.part("resampling");
    const Resampler resampler(split, view, seed_of(split, view, replicate));
    members.resize(selectors.size() * resampler.count());
    parallel_for(resampler.count(), [&](std::size_t i) {
      const View resample(view.table(), resampler.draw(static_cast<int>(i)));
      run_selectors(resample, mix(replicate, i), i * selectors.size());
    });
    return members;
  }

  std::uint64_t master_seed_;
  const Callback& callback_;
};

}  // namespace

Outcome run_task(const Table& table, const Task& task, const Callback& callback,
                 Progress& progress) {
  const View view(table, task.sample);
  Outcome outcome;
  outcome.result = Engine(task.master_seed, callback)
                       .run(task.method, view, task.replicate, progress, outcome.members);
  outcome.order = best_first(view, outcome.result);
  return outcome;
}

}  // namespace featsemble
