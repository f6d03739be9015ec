#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "base/random.h"
#include "base/span.h"
#include "base/spec.h"
#include "data/cells.h"
#include "data/view.h"
#include "models/cases.h"

namespace featsemble {

// A trained classifier, as named arrays of numbers. R saves it as it stands, so the names and
// layouts are a file format: a change needs a new format version and a migration.
using Model = std::map<std::string, std::vector<double>>;

// All that a classifier learns from. The view has at least one feature and two classes.
struct Lesson {
  const View& view;
  const Spec& spec;
  Random random;
};

// A built-in classifier. R knows it as clf_<name>(). Both functions may run subtasks.
struct Classifier {
  std::string name;
  Model (*fit)(Lesson lesson);
  // Writes, row by row, the probability of each of the view's `classes`. They start as zeros, and
  // need only be proportional within a row. A row's result must not depend on the other cases.
  void (*predict)(const Model& model, const Cases& cases, int classes, double* probabilities);
  std::string cost;  // of fitting, in rows n, features p and its own settings
  std::string title;
  // Marks how a model reads each feature.
  void (*mark_features)(const Model& model, Span<Reading> readings);
  // Refuses so many cases if they would take hours.
  void (*check_cases)(const Model& model, std::size_t cases) = nullptr;
};

const std::vector<Classifier>& classifiers();

Model fit_tree(Lesson lesson);
void predict_tree(const Model& model, const Cases& cases, int classes, double* probabilities);
Model fit_forest(Lesson lesson);
void predict_forest(const Model& model, const Cases& cases, int classes, double* probabilities);
Model fit_lda(Lesson lesson);
void predict_lda(const Model& model, const Cases& cases, int classes, double* probabilities);
Model fit_svm(Lesson lesson);
void predict_svm(const Model& model, const Cases& cases, int classes, double* probabilities);
Model fit_logistic(Lesson lesson);
void predict_logistic(const Model& model, const Cases& cases, int classes, double* probabilities);
Model fit_knn(Lesson lesson);
void predict_knn(const Model& model, const Cases& cases, int classes, double* probabilities);
void check_knn_cases(const Model& model, std::size_t cases);
Model fit_naive_bayes(Lesson lesson);
void predict_naive_bayes(const Model& model, const Cases& cases, int classes,
                         double* probabilities);

void mark_split_features(const Model& model, Span<Reading> readings);
void mark_svm_features(const Model& model, Span<Reading> readings);
void mark_knn_features(const Model& model, Span<Reading> readings);
void mark_naive_bayes_features(const Model& model, Span<Reading> readings);

// For each level of a nominal feature of the view, its code in the table.
std::vector<double> level_codes(const View& view, int feature, const Cells& cells);

// Turns a row's logarithms of unnormalised probabilities into numbers from 0 to 1.
void exponentiate_row(Span<double> logarithms);

}  // namespace featsemble
