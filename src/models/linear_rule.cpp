#include "models/linear_rule.h"

#include <algorithm>

namespace featsemble {

namespace {

SavedColumns columns_of(const Model& model) {
  const auto rare = model.find("rare");
  if (rare == model.end()) return {model, {}};
  return {model, std::vector<int>(rare->second.begin(), rare->second.end())};
}

}  // namespace

void save_linear_columns(const Design& design, Span<const int> columns, Origin origin,
                         Model& model) {
  constexpr int kRowsPerEntry = 16;
  save_columns(design, columns, origin, model);
  std::vector<double> rare;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const DesignColumn& column = design.column(columns[i]);
    if (!column.dense() && column.stored <= design.rows() / kRowsPerEntry) {
      rare.push_back(static_cast<double>(i));
    }
  }
  if (!rare.empty()) model["rare"] = std::move(rare);
}

void mark_linear_features(const Model& model, Span<Reading> readings) {
  columns_of(model).mark_features(readings);
}

void for_linear_outputs(const Model& model, const Cases& cases, const OutputVisitor& visit) {
  const SavedColumns columns = columns_of(model);
  std::vector<double> intercepts = model.at("intercepts");
  const std::size_t outputs = intercepts.size();
  Vectors dense(static_cast<int>(outputs), static_cast<int>(columns.dense().size()));
  std::vector<double> listed(columns.listed().size() * outputs);  // column by column
  for (std::size_t output = 0; output < outputs; ++output) {
    check_cancelled();
    const double* weights = model.at("weights").data() + output * count_columns(model);
    double* out = dense[output];
    for (const int column : columns.dense()) *out++ = weights[column];
    int slot = 0;
    for (const int column : columns.listed()) {
      listed[slot * outputs + output] = weights[column];
      intercepts[output] += weights[column] * columns.usual(slot++);
    }
  }
  const std::vector<const double*> starts = starts_of(dense);
  const auto visit_cases = [&](std::size_t first, Span<const SavedColumns::Case> some) {
    std::vector<double> values(some.size() * outputs);
    std::vector<const double*> rows(some.size());
    for (std::size_t i = 0; i < some.size(); ++i) {
      rows[i] = some[i].dense;
      double* own = &values[i * outputs];
      std::copy(intercepts.begin(), intercepts.end(), own);
      for (const auto [slot, change] : some[i].listed) {
        for (std::size_t k = 0; k < outputs; ++k) own[k] += change * listed[slot * outputs + k];
      }
    }
    add_dots(rows, starts, dense.length(), 1, values.data(), outputs);
    for (std::size_t i = 0; i < some.size(); ++i) visit(first + i, {&values[i * outputs], outputs});
  };
  const auto each = static_cast<double>(outputs);
  columns.for_cases(cases, (dense.length() + 64.0) * each, 8 * each, visit_cases);
}

void predict_softmax(const Model& model, const Cases& cases, int classes, double* probabilities) {
  for_linear_outputs(model, cases, [&](std::size_t row, Span<const double> outputs) {
    const Span<double> out(probabilities + row * classes, classes);
    std::copy(outputs.begin(), outputs.end(), out.begin());
    exponentiate_row(out);
  });
}

}  // namespace featsemble
