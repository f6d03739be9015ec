#include "engine/engine.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "aggregation/thresholds.h"
#include "base/error.h"
#include "base/threads.h"
#include "engine/registry.h"
#include "resampling/resampler.h"
#include "selectors/inner_cv.h"

namespace featsemble {

using SharedResult = std::shared_ptr<const Result>;

Result Engine::run(const Spec& method, const View& view, std::uint64_t replicate,
                   Progress& progress, Members& members) const {
  if (method.name == "ensemble") {
    members = run_members(method, view, replicate, progress);
    return combine(method.part("combine"), view, members);
  }
  const std::uint64_t seed = seed_of(method, view, replicate);
  if (method.callback < 0) {
    return find_selector(method.name)
        .select({view, method, Random(seed), progress, callbacks_.classify});
  }
  Result result;
  on_calling_thread([&] { result = callbacks_.select(method.callback, view, seed); });
  return result;
}

SharedResult Engine::run_once(const Spec& method, const View& view, std::uint64_t replicate,
                              Progress& progress) const {
  const std::uint64_t key = mix(seed_of(method, view, replicate), method.hash_callbacks());
  return view.shared<SharedResult>("result " + std::to_string(key), [&] {
    Members members;
    return std::make_shared<const Result>(run(method, view, replicate, progress, members));
  });
}

SharedResult Engine::run_member(const Spec& ensemble, const Spec& method, const View& view,
                                std::uint64_t replicate, Progress& progress) const {
  SharedResult whole = run_once(method, view, replicate, progress);
  if (!ensemble.has("member_keep") || whole->is_subset) return whole;
  const int kept = choose_size(ensemble.part("member_keep"), method, *whole, view, replicate).kept;
  std::vector<int> order = best_first(view, *whole, kept);
  order.resize(kept);
  const auto cut = std::make_shared<Result>(*whole);
  reject_all_but(order, *cut);
  if (order.empty()) cut->note = "no score is above the threshold";
  return cut;
}

// The resamples depend on the split alone, so adding a selector changes no other member.
Members Engine::run_members(const Spec& ensemble, const View& view, std::uint64_t replicate,
                            Progress& progress) const {
  const std::vector<Spec>& selectors = ensemble.list("selectors");
  if (selectors.empty()) throw InputError("An ensemble needs at least one selector.");
  Members members(selectors.size());
  const auto run_selectors = [&](const View& sample, std::uint64_t path, std::size_t first) {
    parallel_for(selectors.size(), [&](std::size_t i) {
      Progress share(progress, 1 / static_cast<double>(members.size()));
      members[first + i] = run_member(ensemble, selectors[i], sample, path, share);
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

SizeChoice Engine::choose_size(const Spec& keep, const Spec& method, const Result& result,
                               const View& view, std::uint64_t replicate) const {
  SizeChoice choice;
  if (result.is_subset) {
    choice.kept = count_ranked(result);
  } else if (keep.name == "cv") {
    choice = cross_validate_sizes(keep, method, view, replicate);
  } else {
    std::vector<double> scores(view.candidates());
    if (keep.name == "above") {
      const std::vector<int> order = best_first(view, result, 0);
      std::transform(order.begin(), order.end(), scores.begin(),
                     [&](int column) { return result.score[column]; });
    }
    choice.kept = count_kept(keep, scores);
  }
  return choice;
}

// The method runs again in each fold, or the held-out rows would have chosen the features that they
// are to judge.
SizeChoice Engine::cross_validate_sizes(const Spec& keep, const Spec& method, const View& view,
                                        std::uint64_t replicate) const {
  SizeChoice choice;
  choice.sizes = sizes_to_try(keep, view.candidates());
  const std::uint64_t seed = seed_of(keep, view, replicate);
  const InnerCv validation(keep, view, seed, callbacks_.classify);
  std::vector<std::vector<double>> accuracy(choice.sizes.size(),
                                            std::vector<double>(validation.folds()));
  parallel_for(validation.folds(), [&](std::size_t fold) {
    const View training(view.table(), validation.training(fold));
    Progress unreported;
    const std::vector<int> order = best_first(
        training, *run_once(method, training, mix(seed, fold), unreported), choice.sizes.back());
    parallel_for(choice.sizes.size(), [&](std::size_t i) {
      accuracy[i][fold] =
          validation.accuracy(fold, Span<const int>(order).slice(0, choice.sizes[i]));
    });
  });

  for (const std::vector<double>& by_fold : accuracy) {
    double mean = 0;
    double squares = 0;
    for (int fold = 0; fold < validation.folds(); ++fold)
      mean += validation.share(fold) * by_fold[fold];
    for (int fold = 0; fold < validation.folds(); ++fold) {
      squares += validation.share(fold) * (by_fold[fold] - mean) * (by_fold[fold] - mean);
    }
    choice.accuracy.push_back(mean);
    choice.error.push_back(std::sqrt(squares / std::max(validation.folds() - 1, 1)));
  }
  choice.kept = choice.sizes[best_size(choice.accuracy, choice.error, keep.flag("one_se"))];
  return choice;
}

Predictions Engine::classify(const Spec& classifier, const View& view, Span<const int> rows,
                             std::uint64_t replicate) const {
  return train_and_classify(classifier, view, rows, seed_of(classifier, view, replicate),
                            callbacks_.classify);
}

Outcome run_task(const Table& table, const Task& task, const Callbacks& callbacks,
                 Progress& progress) {
  const Engine engine(task.master_seed, callbacks);
  const View view(table, task.sample);
  Outcome outcome;
  outcome.result = engine.run(task.method, view, task.replicate, progress, outcome.members);
  outcome.order = best_first(view, outcome.result);
  outcome.size = engine.choose_size(task.keep, task.method, outcome.result, view, task.replicate);
  return outcome;
}

}  // namespace featsemble
