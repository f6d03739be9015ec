#pragma once

#include "base/progress.h"
#include "models/design.h"
#include "models/vectors.h"

namespace featsemble {

struct Training {
  double rate = 0;
  double momentum = 0;
  int epochs = 0;
};

// Trains a sigmoid output for each class by the delta rule on squared error, one row at a time,
// from weights of zero. Each epoch visits the rows in one order, which spreads every class evenly.
// Returns each output's weights by column. Two classes get one output, as the other is its mirror.
Vectors train_perceptron(const Design& design, const Training& training, Progress& progress);

}  // namespace featsemble
