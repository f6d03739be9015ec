// A wrapper (Kohavi and John 1997) judges a subset by a classifier's cross-validated accuracy on
// it.

#include <algorithm>

#include "base/error.h"
#include "selectors/best_first.h"
#include "selectors/inner_cv.h"
#include "selectors/selectors.h"

namespace featsemble {

namespace {

constexpr int kMostBackward = 1000;
// Just over the gain that the search asks for, so that a removal which costs nothing is made.
constexpr double kRewardForRemoval = 2e-5;

// The columns of the table in the subset that some moves lead to.
class Moves {
 public:
  Moves(const View& view, bool backward) : view_(view), backward_(backward) {
    for (int feature = 0; feature < view.features(); ++feature) {
      if (!view.is_always(feature)) features_.push_back(feature);
    }
    // Of moves that are tied, the search takes the first.
    break_ties(view, features_);
    if (backward) std::reverse(features_.begin(), features_.end());
  }

  int count() const { return static_cast<int>(features_.size()); }
  int feature(int move) const { return features_[move]; }

  std::vector<int> features(const std::vector<int>& moves) const {
    std::vector<int> result = backward_ ? features_ : std::vector<int>();
    for (const int move : moves) {
      if (backward_) {
        result[move] = -1;
      } else {
        result.push_back(features_[move]);
      }
    }
    result.erase(std::remove(result.begin(), result.end(), -1), result.end());
    return result;
  }

  std::vector<int> columns(std::vector<int> features) const {
    for (int& feature : features) feature = view_.sample().columns[feature];
    return features;
  }

 private:
  const View& view_;
  bool backward_;
  std::vector<int> features_;
};

}  // namespace

Result select_wrapper(Request request) {
  const View& view = request.view;
  const std::string& direction = request.spec.text("search");
  const bool backward = direction == "backward";
  if (backward && view.candidates() > kMostBackward) {
    throw InputError("A backward search takes at most 1,000 features. Search forward instead.");
  }
  const InnerCv validation(request.spec, view, request.random.bits(), request.classify);
  const Moves moves(view, backward);
  const auto accuracy = [&](const std::vector<int>& features) {
    const std::vector<int> columns = moves.columns(features);
    return validation.accuracy(columns);
  };
  const auto merit = [&](const std::vector<int>& set) {
    return accuracy(moves.features(set)) + (backward ? kRewardForRemoval * set.size() : 0);
  };

  std::vector<double> alone(view.features(), accuracy({}));
  parallel_for(moves.count(), [&](std::size_t move) {
    alone[moves.feature(move)] = accuracy({moves.feature(move)});
  });
  BestFirst search;
  search.moves = moves.count();
  search.empty_merit = merit({});
  search.patience = direction == "best_first" ? request.spec.integer("patience") : 1;
  if (!backward) search.ceiling = 1 - 1e-9;
  const std::vector<int> best = search.run([&](const auto& set, std::vector<double>& merits) {
    // How many steps there will be is not known, so each fills a share of what is left.
    request.progress.advance((1 - request.progress.done()) / 8);
    parallel_for(moves.count(), [&](std::size_t move) {
      if (std::find(set.begin(), set.end(), static_cast<int>(move)) != set.end()) return;
      std::vector<int> larger = set;
      larger.push_back(static_cast<int>(move));
      merits[move] = set.empty() && !backward ? alone[moves.feature(move)] : merit(larger);
    });
  });
  return choose_subset(view, moves.features(best), alone,
                       "no feature raises the classifier's cross-validated accuracy");
}

}  // namespace featsemble
