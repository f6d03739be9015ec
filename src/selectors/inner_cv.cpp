#include "selectors/inner_cv.h"

namespace featsemble {

InnerCv::InnerCv(const Spec& spec, const View& view, std::uint64_t seed,
                 const ClassifierCallback& callback)
    : classifier_(spec.part("classifier")),
      view_(view),
      balanced_(spec.flag("balanced")),
      seed_(seed),
      callback_(callback) {
  const Resampler resampler(inner_folds(spec.integer("folds"), view), view, seed);
  for (int fold = 0; resampler.count() > 1 && fold < resampler.count(); ++fold) {
    training_.push_back(resampler.draw(fold));
    held_out_.push_back(resampler.left_out(training_.back()));
    shares_.push_back(0);
    for (const int row : held_out_.back()) shares_.back() += weight_of(row);
  }
}

// The weights of all rows sum to 1.
double InnerCv::weight_of(int table_row) const {
  const int row = view_.view_rows()[table_row];
  const double whole = balanced_
                           ? 1.0 * view_.classes() * view_.class_weights()[view_.labels()[row]]
                           : view_.total_weight();
  return view_.weights()[row] / whole;
}

double InnerCv::accuracy(int fold, Span<const int> columns) const {
  const View view(view_.table(), training_[fold].with_columns(columns));
  const std::vector<int>& rows = held_out_[fold];
  const Predictions predictions =
      train_and_classify(classifier_, view, rows, mix(seed_, fold), callback_);
  double right = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (predictions.labels[i] == view_.table().label(rows[i])) right += weight_of(rows[i]);
  }
  return right / shares_[fold];
}

double InnerCv::accuracy(Span<const int> columns) const {
  double total = 0;
  for (int fold = 0; fold < folds(); ++fold) {
    check_cancelled();
    total += shares_[fold] * accuracy(fold, columns);
  }
  return total;
}

}  // namespace featsemble
