#pragma once

// Loops over the columns of a data frame or over strings, which lie all over R's memory.

#include <Rcpp/Lightest>
#include <algorithm>

namespace featsemble {

// Calls visit(i, element_at(i)) for each i below `count`. Waiting for each element in turn would
// take longer than most visits, so later ones are fetched meanwhile.
template <class ElementAt, class Visit>
void for_elements(R_xlen_t count, ElementAt element_at, Visit visit) {
  constexpr R_xlen_t kAhead = 16;
  constexpr int kHeaderBytes = 48;  // only a hint, so any R will do
  for (R_xlen_t i = 0; i < count; ++i) {
    if (i + kAhead < count) {
      const char* ahead = reinterpret_cast<const char*>(element_at(i + kAhead));
      __builtin_prefetch(ahead);
      __builtin_prefetch(ahead + kHeaderBytes);
    }
    visit(i, element_at(i));
  }
}

template <class Visit>
void for_columns(SEXP columns, Visit visit) {
  const auto column_at = [columns](R_xlen_t j) { return VECTOR_ELT(columns, j); };
  for_elements(Rf_xlength(columns), column_at, visit);
}

// The same for the columns at some positions from 1.
template <class Visit>
void for_columns(SEXP columns, const Rcpp::IntegerVector& positions, Visit visit) {
  const auto is_outside = [size = Rf_xlength(columns)](int j) { return j < 1 || j > size; };
  if (std::any_of(positions.begin(), positions.end(), is_outside)) Rcpp::stop("No such column.");
  const auto column_at = [columns, position = positions.begin()](R_xlen_t i) {
    return VECTOR_ELT(columns, position[i] - R_xlen_t{1});
  };
  for_elements(positions.size(), column_at, visit);
}

inline bool is_identical(SEXP first, SEXP second) {
  constexpr int kAsIdenticalDoes = 16;
  return R_compute_identical(first, second, kAsIdenticalDoes);
}

}  // namespace featsemble
