#pragma once

#include <functional>

#include "models/saved_columns.h"

// Weights on a model's saved columns. "weights" holds each output's in turn, and "intercepts" one
// number for each output. "rare", if it is there, numbers the columns that are nearly all alike.

namespace featsemble {

// Saves the columns for such a rule.
void save_linear_columns(const Design& design, Span<const int> columns, Origin origin,
                         Model& model);

void mark_linear_features(const Model& model, Span<Reading> readings);

// Calls visit(case, the value of each output) for all cases, from subtasks.
using OutputVisitor = std::function<void(std::size_t, Span<const double>)>;
void for_linear_outputs(const Model& model, const Cases& cases, const OutputVisitor& visit);

// Takes the outputs as logarithms of the classes' odds. A class without an output has 0.
void predict_softmax(const Model& model, const Cases& cases, int classes, double* probabilities);

}  // namespace featsemble
