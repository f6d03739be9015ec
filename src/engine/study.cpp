#include "engine/study.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <new>

#include "base/error.h"

namespace featsemble {

namespace {

template <class Work>
void attempt(Attempt& record, Work work) {
  const auto start = std::chrono::steady_clock::now();
  try {
    work();
  } catch (const InputError& error) {
    record.error = error.what();
    record.error_column = error.column();
  } catch (const std::bad_alloc&) {
    record.error = "There is not enough memory.";
  }
  record.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<SplitOutcome::Selected> select(const Engine& engine, const Table& table,
                                           const StudyPlan& plan, const Split& split,
                                           Progress& progress) {
  const View view(table, split.training);
  std::vector<SplitOutcome::Selected> selections(plan.selections.size());
  parallel_for(plan.methods.size(), [&](std::size_t index) {
    Progress share(progress, 1 / static_cast<double>(plan.methods.size()));
    const Spec& method = plan.methods[index];
    std::shared_ptr<const Result> result;
    std::vector<SplitOutcome::Selected*> made;
    std::size_t most = 0;
    for (std::size_t i = 0; i < selections.size(); ++i) {
      if (plan.selections[i].method != static_cast<int>(index)) continue;
      attempt(selections[i], [&] {
        result = engine.run_once(method, view, split.replicate, share);
        const Spec& keep = plan.keeps[plan.selections[i].keep];
        selections[i].columns.resize(
            engine.choose_size(keep, method, *result, view, split.replicate).kept);
        most = std::max(most, selections[i].columns.size());
        made.push_back(&selections[i]);
      });
    }
    // Breaking ties takes a pass over their features, so only those that are kept get it.
    const std::vector<int> order = most > 0 ? best_first(view, *result, most) : std::vector<int>();
    for (SplitOutcome::Selected* selected : made) {
      std::copy_n(order.begin(), selected->columns.size(), selected->columns.begin());
    }
  });
  return selections;
}

}  // namespace

SplitOutcome run_split(const Table& table, const StudyPlan& plan, const Split& split,
                       const Callbacks& callbacks, Progress& progress) {
  const Engine engine(plan.master_seed, callbacks);
  SplitOutcome outcome;
  {
    Progress half(progress, 0.5);
    outcome.selections = select(engine, table, plan, split, half);
  }

  std::map<std::vector<int>, std::vector<std::size_t>> by_columns;
  for (std::size_t i = 0; i < outcome.selections.size(); ++i) {
    const SplitOutcome::Selected& selected = outcome.selections[i];
    if (selected.error.empty())
      by_columns[split.training.columns_with(selected.columns)].push_back(i);
  }
  std::vector<std::vector<std::size_t>> alike;
  alike.reserve(by_columns.size());
  for (auto& [columns, selections] : by_columns) alike.push_back(std::move(selections));

  const std::size_t classifiers = plan.classifiers.size();
  outcome.cells.resize(outcome.selections.size() * classifiers);
  parallel_for(alike.size(), [&](std::size_t set) {
    const Progress share(progress, 0.5 / static_cast<double>(alike.size()));
    const View view(table, split.training.with_columns(outcome.selections[alike[set][0]].columns));
    parallel_for(classifiers, [&](std::size_t index) {
      SplitOutcome::Classified cell;
      attempt(cell, [&] {
        cell.predictions = std::make_shared<const Predictions>(
            engine.classify(plan.classifiers[index], view, split.test, split.replicate));
      });
      for (const std::size_t selection : alike[set]) {
        outcome.cells[selection * classifiers + index] = cell;
        cell.seconds = 0;
      }
    });
  });
  return outcome;
}

}  // namespace featsemble
