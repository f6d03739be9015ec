#pragma once

#include <cstdint>
#include <functional>

#include "models/classifier.h"
#include "models/design.h"
#include "models/vectors.h"

// Saving a design's columns and the weights on them in a model, and applying both to new rows.
//
// "columns" holds six numbers for each: its feature, its level's code or -1, the three numbers of a
// Scaling, and the value of a gap. "weights" holds each output's weights in turn, and "intercepts"
// one number for each output.

namespace featsemble {

// Whether saved columns are those of the design, or its stored values.
enum class Origin : std::uint8_t { kCentred, kStored };

std::vector<int> every_column(const Design& design);

void save_columns(const Design& design, Span<const int> columns, Origin origin, Model& model);
int count_columns(const Model& model);

// Calls body(first case, cases) as subtasks. Each case is a padded vector of the saved columns, on
// which the body will spend about `work` multiplications.
using CaseBody = std::function<void(std::size_t, Span<const double* const>)>;
void for_encoded_cases(const Model& model, const Cases& cases, double work, const CaseBody& body);

// Calls visit(case, the value of each output) for all cases, from subtasks.
using OutputVisitor = std::function<void(std::size_t, Span<const double>)>;
void for_linear_outputs(const Model& model, const Cases& cases, const OutputVisitor& visit);

// Takes the outputs as logarithms of the classes' odds. A class without an output has 0.
void predict_softmax(const Model& model, const Cases& cases, int classes, double* probabilities);

}  // namespace featsemble
