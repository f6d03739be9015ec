#include "models/classifier.h"

#include <algorithm>
#include <cmath>

#include "models/linear_rule.h"

namespace featsemble {

const std::vector<Classifier>& classifiers() {
  static const std::vector<Classifier> all{
      {"knn", fit_knn, predict_knn, "n p for each new row", "nearest neighbours", mark_knn_features,
       check_knn_cases},
      {"naive_bayes", fit_naive_bayes, predict_naive_bayes, "n p", "naive Bayes",
       mark_naive_bayes_features},
      {"tree", fit_tree, predict_tree, "n log(n) p", "pruned gain-ratio tree", mark_split_features},
      {"forest", fit_forest, predict_forest, "trees n log(n) sqrt(p)", "random forest",
       mark_split_features},
      {"lda", fit_lda, predict_lda, "n p min(n, p)", "linear discriminant", mark_linear_features},
      {"svm", fit_svm, predict_svm, "n^2 p", "support vector machine", mark_svm_features},
      {"logistic", fit_logistic, predict_logistic, "classes n p a pass",
       "penalised logistic regression", mark_linear_features},
  };
  return all;
}

std::vector<double> level_codes(const View& view, int feature, const Cells& cells) {
  // Levels are numbered by first appearance, so the first is that of the first known row.
  std::vector<double> codes;
  const auto code_at = [&](int row) { return view.column(feature).at(view.table_rows()[row]); };
  for (int row = 0; codes.empty() && row < view.rows(); ++row) {
    if (!std::isnan(code_at(row))) codes.push_back(code_at(row));
  }
  for (std::size_t i = 0; static_cast<int>(codes.size()) < cells.levels; ++i) {
    if (cells.values[i] == static_cast<double>(codes.size()))
      codes.push_back(code_at(cells.rows[i]));
  }
  return codes;
}

void exponentiate_row(Span<double> logarithms) {
  const double largest = *std::max_element(logarithms.begin(), logarithms.end());
  for (double& value : logarithms) value = value == largest ? 1 : std::exp(value - largest);
}

}  // namespace featsemble
