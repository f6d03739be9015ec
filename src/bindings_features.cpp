// Work on each name or column of the user's data, which a loop in R makes slow on wide tables.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/random.h"
#include "base/text_order.h"
#include "bindings_elements.h"

namespace {

using featsemble::for_columns;
using featsemble::for_elements;
using featsemble::is_identical;

// In UTF-8. It lasts until the call from R returns.
std::string_view text_of(SEXP string) {
  return Rf_getCharCE(string) == CE_BYTES ? CHAR(string) : Rf_translateCharUTF8(string);
}

std::vector<std::string_view> texts_of(const SEXP* strings, std::size_t count) {
  std::vector<std::string_view> texts(count);
  for_elements(
      static_cast<R_xlen_t>(count), [strings](R_xlen_t i) { return strings[i]; },
      [&](R_xlen_t i, SEXP string) { texts[i] = text_of(string); });
  return texts;
}

Rcpp::IntegerVector from_one(std::vector<int> positions) {
  for (int& position : positions) ++position;
  return {positions.begin(), positions.end()};
}

// Numbers strings by first appearance, and lists the distinct ones. R keeps one copy of each string
// in each encoding, so they are matched by address.
std::vector<SEXP> number_strings(const SEXP* string, Rcpp::IntegerVector& codes) {
  std::vector<SEXP> distinct;
  std::unordered_map<SEXP, int> seen;
  // Most columns have so few levels that this answers for nearly every cell.
  std::array<std::pair<SEXP, int>, 64> recent{};
  for (int& code : codes) {
    auto& entry =
        recent[reinterpret_cast<std::uintptr_t>(*string) * featsemble::kGoldenGamma >> 58];
    if (entry.first != *string) {
      // The map holds only those that have lost their place here.
      if (entry.first != nullptr) seen.insert(entry);
      const auto found = seen.find(*string);
      entry = {*string, found == seen.end() ? static_cast<int>(distinct.size()) : found->second};
      if (*string == NA_STRING) {
        entry.second = NA_INTEGER;
      } else if (found == seen.end()) {
        distinct.push_back(*string);
      }
    }
    code = entry.second;
    ++string;
  }
  return distinct;
}

Rcpp::IntegerVector as_sorted_factor(SEXP strings, SEXP factor_class) {
  Rcpp::IntegerVector codes = Rcpp::no_init(Rf_xlength(strings));
  const std::vector<SEXP> distinct = number_strings(STRING_PTR_RO(strings), codes);
  const std::vector<std::string_view> texts = texts_of(distinct.data(), distinct.size());
  std::vector<int> level_of(distinct.size());
  std::vector<int> firsts;
  for (const int i : featsemble::byte_order(texts)) {
    if (firsts.empty() || texts[i] != texts[firsts.back()]) firsts.push_back(i);
    level_of[i] = static_cast<int>(firsts.size());
  }
  const int gap = NA_INTEGER;
  for (int& code : codes) code = code == gap ? code : level_of[code];
  const Rcpp::Shield<SEXP> levels(Rf_allocVector(STRSXP, static_cast<R_xlen_t>(firsts.size())));
  R_xlen_t level = 0;
  for (const int first : firsts) SET_STRING_ELT(levels, level++, distinct[first]);
  Rf_setAttrib(codes, R_LevelsSymbol, levels);
  Rf_setAttrib(codes, R_ClassSymbol, factor_class);
  return codes;
}

// Making a list into a data frame in R would copy it.
Rcpp::List as_frame(Rcpp::List columns, SEXP names, int rows) {
  columns.attr("names") = names;
  columns.attr("row.names") =
      rows > 0 ? Rcpp::IntegerVector{NA_INTEGER, -rows} : Rcpp::IntegerVector();
  columns.attr("class") = "data.frame";
  return columns;
}

}  // namespace

// The positions of texts, none missing, in the order of their bytes in UTF-8.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_byte_order(const Rcpp::CharacterVector& texts) {
  return from_one(featsemble::byte_order(texts_of(STRING_PTR_RO(texts), texts.size())));
}

// The same for names, or NULL if one is missing, blank or repeated.
// [[Rcpp::export(rng = false)]]
SEXP cpp_name_order(const Rcpp::CharacterVector& names) {
  const SEXP* strings = STRING_PTR_RO(names);
  const std::vector<std::string_view> texts = texts_of(strings, names.size());
  const std::vector<int> order = featsemble::byte_order(texts);
  const auto same = [&](int a, int b) { return texts[a] == texts[b]; };
  const bool is_flawed = std::count(strings, strings + texts.size(), NA_STRING) > 0 ||
                         (!order.empty() && texts[order[0]].empty()) ||
                         std::adjacent_find(order.begin(), order.end(), same) != order.end();
  if (is_flawed) return R_NilValue;
  return from_one(order);
}

// Character vectors as factors, with their levels in that order.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sorted_factors(const Rcpp::List& columns) {
  const Rcpp::List factors(columns.size());
  const Rcpp::CharacterVector factor_class("factor");
  for_columns(columns, [&](R_xlen_t j, SEXP column) {
    SET_VECTOR_ELT(factors, j, as_sorted_factor(column, factor_class));
  });
  return factors;
}

// A plain data frame of the columns at some positions.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_take_columns(const Rcpp::List& columns, const Rcpp::IntegerVector& positions,
                            SEXP names, int rows) {
  const Rcpp::List taken(positions.size());
  for_columns(columns, positions,
              [&](R_xlen_t i, SEXP column) { SET_VECTOR_ELT(taken, i, column); });
  return as_frame(taken, names, rows);
}

// The same without their cells, for columns of numbers, flags or factors.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_emptied(const Rcpp::List& columns, const Rcpp::IntegerVector& positions,
                       SEXP names) {
  const Rcpp::List emptied(positions.size());
  SEXP last = R_NilValue;
  for_columns(columns, positions, [&](R_xlen_t i, SEXP column) {
    if (Rf_isFactor(column) || Rf_isFactor(last) || TYPEOF(column) != TYPEOF(last)) {
      last = Rf_allocVector(TYPEOF(column), 0);
    }
    SET_VECTOR_ELT(emptied, i, last);
    if (Rf_isFactor(column)) Rf_copyMostAttrib(column, last);
  });
  return as_frame(emptied, names, 0);
}

// For each column, 0 if the core can read it as it is, 1 if it is plain text, and else 2.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_column_forms(const Rcpp::List& columns, int rows) {
  Rcpp::IntegerVector forms(columns.size(), 2);
  for_columns(columns, [&, form = forms.begin()](R_xlen_t j, SEXP column) {
    const int type = TYPEOF(column);
    const bool is_plain = !Rf_isObject(column) && Rf_isNull(Rf_getAttrib(column, R_DimSymbol));
    if (Rf_xlength(column) != rows || !(is_plain || Rf_isFactor(column))) return;
    if (type == REALSXP || type == INTSXP || type == LGLSXP) form[j] = 0;
    if (type == STRSXP) form[j] = 1;
  });
  return forms;
}

// The number of levels of each column: 0 unless it is a factor.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_count_levels(const Rcpp::List& columns) {
  Rcpp::IntegerVector levels(columns.size());
  for_columns(columns,
              [count = levels.begin()](R_xlen_t j, SEXP column) { count[j] = Rf_nlevels(column); });
  return levels;
}

// For the columns at some positions, whether each is identical() to `values`.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector cpp_are_identical(const Rcpp::List& columns,
                                      const Rcpp::IntegerVector& positions, SEXP values) {
  Rcpp::LogicalVector same(positions.size());
  for_columns(columns, positions, [&, is_same = same.begin()](R_xlen_t i, SEXP column) {
    is_same[i] = is_identical(column, values);
  });
  return same;
}

// For each column, whether it is plainly coded as its model: both numbers, or the same factor. With
// NULL for the models, all are numbers.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector cpp_are_coded_alike(const Rcpp::List& columns, SEXP models) {
  const auto is_number = [](SEXP values) {
    return !Rf_isObject(values) && (TYPEOF(values) == REALSXP || TYPEOF(values) == INTSXP);
  };
  Rcpp::LogicalVector alike(columns.size());
  for_columns(columns, [&, is_alike = alike.begin()](R_xlen_t j, SEXP column) {
    SEXP model = Rf_isNull(models) ? column : VECTOR_ELT(models, j);
    const auto share = [&](SEXP name) {
      return is_identical(Rf_getAttrib(column, name), Rf_getAttrib(model, name));
    };
    is_alike[j] =
        (is_number(column) && is_number(model)) || (!Rf_isNull(models) && Rf_isFactor(column) &&
                                                    share(R_LevelsSymbol) && share(R_ClassSymbol));
  });
  return alike;
}
