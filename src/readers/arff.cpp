#include "readers/arff.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

namespace featsemble {
namespace {

using Kind = ArffToken::Kind;
using Type = ArffAttribute::Type;

constexpr const char* changed = "The file changed while it was being read.";

// The end of the declared level that starts at `at`, or null. Its code counts from 1.
const char* scan_level(const char* at, const char* end, const ArffAttribute& attribute, int& code) {
  if (attribute.type != Type::nominal) return nullptr;
  const char quote = *at;
  const bool quoted = quote == '\'' || quote == '"';
  const char* from = at + quoted;
  const char* to = from;
  while (to != end && (quoted ? *to != quote && *to != '\\' : !ends_arff_word(*to))) ++to;
  if (quoted ? to == end || *to != quote : to == from) return nullptr;
  code = attribute.levels.find({from, static_cast<std::size_t>(to - from)}) + 1;
  return code == LevelIndex::absent + 1 ? nullptr : to + quoted;
}

}  // namespace

ArffReader::ArffReader(LineReader& lines, Gaps gaps)
    : lines_(lines), gaps_(std::move(gaps)), header_(read_arff_header(lines)) {
  const std::int64_t data_line = lines_.number();
  const std::size_t width = header_.attributes.size();
  std::string_view line;
  while (next_row(line)) {
    if (rows_ == INT_MAX) lines_.fail("A table holds at most 2,147,483,647 rows.");
    ++rows_;
    if (line.front() == '{') {
      sparse_ = true;
      most_entries_ += std::count(line.begin(), line.end(), ',') + 1;
      continue;
    }
    most_entries_ += width;
    // Caught now, short rows cannot make a small file claim the memory of a vast table.
    if (line.size() + 1 < width) {
      split_row(line);
      fit_dense_row();
    }
  }
  if (rows_ == 0) lines_.fail("There are no rows after @data.");
  lines_.rewind();
  while (lines_.number() < data_line && lines_.next(line)) continue;
}

void ArffReader::read_dense(Span<const ArffColumn> columns, int missing_code) {
  const bool numbers_are_values = !gaps_.any_numeric();
  std::string_view line;
  for (int row = 0; row < rows_; ++row) {
    if (!next_row(line)) lines_.fail(changed);
    if (numbers_are_values && read_plain_row(line, columns, row, missing_code)) continue;
    split_row(line);
    fit_dense_row();
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const double value = cell(tokens_[j], header_.attributes[j]);
      if (columns[j].numbers) {
        columns[j].numbers[row] = value;
      } else {
        columns[j].codes[row] = std::isnan(value) ? missing_code : static_cast<int>(value) + 1;
      }
    }
  }
}

// Nearly every row is numbers, known levels and `?`, one comma apart, and is read in one sweep.
// False for any other row, which is then split into tokens.
bool ArffReader::read_plain_row(std::string_view line, Span<const ArffColumn> columns, int row,
                                int missing_code) const {
  const char* at = line.data();
  const char* const end = at + line.size();
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (j > 0 && (at == end || *at++ != ',')) return false;
    while (at != end && *at == ' ') ++at;
    if (at == end) return false;
    const ArffColumn& column = columns[j];
    if (*at == '?') {
      if (column.numbers) column.numbers[row] = gaps_.number;
      if (!column.numbers) column.codes[row] = missing_code;
      ++at;
    } else {
      at = column.numbers ? scan_number(at, end, column.numbers[row])
                          : scan_level(at, end, header_.attributes[j], column.codes[row]);
      if (!at) return false;
    }
  }
  return at == end;
}

SparseRows ArffReader::read_sparse() {
  SparseRows matrix;
  matrix.reserve(most_entries_);
  for (std::string_view line; next_row(line);) {
    split_row(line);
    if (line.front() == '{') {
      add_sparse_row(matrix);
    } else {
      fit_dense_row();
      for (std::size_t j = 0; j < tokens_.size(); ++j) {
        matrix.add(static_cast<int>(j), cell(tokens_[j], header_.attributes[j]));
      }
    }
    matrix.end_row(lines_);
  }
  return matrix;
}

bool ArffReader::next_row(std::string_view& line) {
  while (lines_.next(line)) {
    line = trim(line);
    // A spreadsheet saves a blank row as commas alone.
    const bool blank = line.find_first_not_of(", \t") == std::string_view::npos;
    if (!blank && line.front() != '%') return true;
  }
  return false;
}

void ArffReader::split_row(std::string_view line) {
  split_arff_line(line, lines_, tokens_);
  take_weight();
}

// A row may end in its weight, as `{2}`.
void ArffReader::take_weight() {
  const std::size_t n = tokens_.size();
  if (n < 4 || tokens_[n - 3].kind != Kind::open || tokens_[n - 1].kind != Kind::close) return;
  double weight = 1;
  if (!parse_number(tokens_[n - 2].raw, weight)) lines_.fail("The row's weight is not a number.");
  weighted_rows_ += weight != 1;
  tokens_.resize(n - 3);
}

// Empty cells are gaps if that gives the row its width; otherwise they are spare commas.
void ArffReader::fit_dense_row() {
  const std::size_t width = header_.attributes.size();
  const bool ends_in_comma = tokens_.back().kind == Kind::empty;
  if (ends_in_comma && (tokens_.size() > width || lines_.unterminated())) tokens_.pop_back();
  if (tokens_.size() > width) drop_empty_tokens(tokens_);
  if (tokens_.size() == width) return;
  const char* hint = tokens_.size() > width  ? " A value with a space or a comma needs quotes."
                     : lines_.unterminated() ? " The file seems to be cut short."
                                             : "";
  lines_.fail("The row has " + std::to_string(tokens_.size()) +
              (tokens_.size() == 1 ? " value" : " values") + ", but the header declares " +
              std::to_string(width) + "." + hint);
}

void ArffReader::add_sparse_row(SparseRows& matrix) {
  drop_empty_tokens(tokens_);
  if (tokens_.back().kind != Kind::close) lines_.fail("The row does not end in a closing brace.");
  if (tokens_.size() % 2 != 0) lines_.fail("A sparse row must hold pairs of index and value.");
  const std::size_t width = header_.attributes.size();
  for (std::size_t k = 1; k + 1 < tokens_.size(); k += 2) {
    std::uint64_t j = 0;
    if (!parse_index(tokens_[k].raw, j) || j >= width) {
      lines_.fail(excerpt(tokens_[k].raw) + " is not an index from 0 to " +
                  std::to_string(width - 1) + ".");
    }
    matrix.add(static_cast<int>(j), cell(tokens_[k + 1], header_.attributes[j]));
  }
}

// The cell's number, or the code of its level.
double ArffReader::cell(const ArffToken& token, ArffAttribute& attribute) {
  if (token.is_brace()) lines_.fail("A brace stands where a value should.");
  const std::string_view text = token.text(scratch_);
  // `<null>` is KEEL's gap.
  const auto is_gap = [&] { return text == "?" || text == "<null>" || gaps_.match(text); };
  if (attribute.type == Type::numeric) {
    if (is_gap()) return gaps_.number;
    double value = 0;
    if (parse_number(trim(text), value)) return value;
    lines_.fail(excerpt(attribute.name) + " is numeric, but holds " + excerpt(text) + ".");
  }
  if (attribute.type != Type::nominal) {
    return !token.is_quoted() && is_gap() ? gaps_.number : attribute.levels.find_or_add(text);
  }
  if (!token.is_quoted() && (text.empty() || text == "?")) return gaps_.number;
  const int code = attribute.levels.find(text);
  if (code != LevelIndex::absent) return code;
  if (is_gap()) return gaps_.number;
  lines_.fail(excerpt(text) + " is not a declared level of " + excerpt(attribute.name) + ".");
}

}  // namespace featsemble
