#include "bindings.h"

#include <string>

#include "base/error.h"
#include "base/simd.h"
#include "base/threads.h"
#include "bindings_elements.h"

namespace featsemble {

namespace {

// Entries `begin` to `end` of an R vector of doubles, integers or logicals.
Column as_column(SEXP values, R_xlen_t begin, R_xlen_t end) {
  Column column;
  column.stored = static_cast<int>(end - begin);
  if (TYPEOF(values) == REALSXP) {
    column.reals = REAL_RO(values) + begin;
  } else if (TYPEOF(values) == LGLSXP) {
    column.integers = LOGICAL_RO(values) + begin;
    column.codes = 2;
  } else {
    column.integers = INTEGER_RO(values) + begin;
    if (Rf_isFactor(values)) column.codes = Rf_nlevels(values) + 1;
  }
  return column;
}

SEXP check_interrupt(void* /*unused*/) {
  R_CheckUserInterrupt();
  return R_NilValue;
}

}  // namespace

std::vector<Column> as_columns(SEXP x, const Rcpp::IntegerVector& order, R_xlen_t rows) {
  std::vector<Column> columns;
  columns.reserve(order.size());
  if (Rf_isS4(x)) {
    const Rcpp::S4 matrix(x);
    const Rcpp::IntegerVector starts = matrix.slot("p");
    const Rcpp::IntegerVector indices = matrix.slot("i");
    SEXP values = matrix.slot("x");
    for (const int j : order) {
      columns.push_back(as_column(values, starts[j - 1], starts[j]));
      columns.back().rows = indices.begin() + starts[j - 1];
      columns.back().sparse = true;
    }
    return columns;
  }
  if (TYPEOF(x) == VECSXP) {
    for_columns(x, order, [&](R_xlen_t /*i*/, SEXP column) {
      columns.push_back(as_column(column, 0, rows));
    });
    return columns;
  }
  const Column first = as_column(x, 0, rows);
  for (const int j : order) {
    Column& column = columns.emplace_back(first);
    if (column.integers == nullptr) {
      column.reals += (j - 1) * rows;
    } else {
      column.integers += (j - 1) * rows;
    }
  }
  return columns;
}

std::vector<int> from_zero(const Rcpp::IntegerVector& positions) {
  std::vector<int> result(positions.begin(), positions.end());
  for (int& position : result) position = position == NA_INTEGER ? -1 : position - 1;
  return result;
}

void write_predictions(const Predictions& predictions, int* labels, double* probabilities,
                       R_xlen_t stride) {
  const double* probability = predictions.probabilities.data();
  for (std::size_t row = 0; row < predictions.labels.size(); ++row) {
    labels[row] = predictions.labels[row] + 1;
    for (const int label : predictions.classes)
      probabilities[label * stride + row] = *probability++;
  }
}

Problem::Problem(const Rcpp::List& problem) : labels(from_zero(problem["y"])) {
  columns = as_columns(problem["x"], problem["order"], static_cast<R_xlen_t>(labels.size()));
  sample.weights = Rcpp::as<std::vector<int>>(problem["weights"]);
  sample.groups = from_zero(problem["groups"]);
  sample.columns = from_zero(problem["columns"]);
  sample.always = from_zero(problem["always"]);
}

Spec as_spec(const Rcpp::List& spec, std::vector<SEXP>& functions) {
  Spec result;
  const Rcpp::CharacterVector keys = spec.names();
  for (R_xlen_t i = 0; i < spec.size(); ++i) {
    const std::string key(keys[i]);
    SEXP value = spec[i];
    if (key == "name") {
      result.name = Rcpp::as<std::string>(value);
    } else if (Rf_isFunction(value)) {
      const auto is_same = [&](SEXP other) { return is_identical(other, spec); };
      const auto found = std::find_if(functions.begin(), functions.end(), is_same);
      result.callback = static_cast<int>(found - functions.begin());
      if (found == functions.end()) functions.push_back(spec);
    } else if (Rf_isString(value)) {
      result.texts[key] = Rcpp::as<std::string>(value);
    } else if (Rf_inherits(value, "featsemble_spec")) {
      result.parts[key] = {as_spec(value, functions)};
    } else if (TYPEOF(value) == VECSXP) {
      for (SEXP part : Rcpp::List(value)) result.parts[key].push_back(as_spec(part, functions));
    } else if (Rf_inherits(value, "AsIs")) {
      result.sequences[key] = Rcpp::as<std::vector<double>>(value);
    } else if (!Rf_isNull(value)) {
      result.numbers[key] = Rcpp::as<double>(value);
    }
  }
  return result;
}

Spec as_spec(const Rcpp::List& spec) {
  std::vector<SEXP> functions;
  return as_spec(spec, functions);
}

void run_on_table(const Problem& problem, const Rcpp::List& run,
                  const std::function<void(const Table&, Progress&)>& work) {
  const Rcpp::Function report = run["report"];
  const Rcpp::Function refuse = run["refuse"];
  Progress progress;
  const auto poll = [&] {
    Rcpp::unwindProtect(check_interrupt, nullptr);
    report(progress.done());
  };
  const auto on_table = [&] { work(Table(problem.columns, problem.labels), progress); };
  try {
    run_threaded(run["threads"], on_table, poll);
  } catch (const InputError& error) {
    refuse(error.what(), error.column() + 1);
  } catch (const std::bad_alloc&) {
    refuse("There is not enough memory for this method on these data.", 0);
  }
}

}  // namespace featsemble

// Limits the width of vector kernels, and returns the width then in use.
// [[Rcpp::export(rng = false)]]
int cpp_limit_vector_bytes(int bytes) {
  featsemble::limit_vector_bytes(bytes);
  return featsemble::vector_bytes();
}
