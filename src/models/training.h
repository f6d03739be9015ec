#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "models/classifier.h"

// Training and applying any classifier, so that each one need only do what is its own.

namespace featsemble {

struct Predictions {
  std::vector<int> classes;           // the table's label for each class seen in training
  std::vector<double> probabilities;  // row by row, of those classes
  std::vector<int> labels;            // the table's label of each row's likeliest class
};

// A model with all that its predictions need.
struct Trained {
  std::string classifier;  // empty if there was nothing to learn but the priors
  Model model;
  std::vector<int> classes;
  std::vector<double> priors;
};

Trained train(const Spec& classifier, const View& view, std::uint64_t seed);

// Classifies ascending rows of a table, whose `columns` stand for the training features. A tie goes
// to the commoner class, and then to the one that came first in training.
Predictions classify(const Trained& trained, const Table& table, Span<const int> columns,
                     Span<const int> rows);

// Fits one of the caller's own classifiers, and returns the probabilities of the view's classes for
// some rows of the table, row by row. It is only ever called on the caller's thread.
using ClassifierCallback = std::function<std::vector<double>(
    int index, const View& view, Span<const int> rows, std::uint64_t seed)>;

// Trains any classifier on a view, and classifies ascending rows of the same table.
Predictions train_and_classify(const Spec& classifier, const View& view, Span<const int> rows,
                               std::uint64_t seed, const ClassifierCallback& callback);

}  // namespace featsemble
