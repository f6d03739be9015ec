#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "readers/lines.h"
#include "readers/text.h"

// The shape of delimited text. fread() reads the cells, but left to itself it passes over rows that
// do not fit, so the rows are counted here: to place the table, and to name the line of a fault.

namespace featsemble {

struct RowOutline {
  std::int64_t line = 0;  // A quoted cell may take the row on to `last_line`.
  std::int64_t last_line = 0;
  int cells = 0;
  int filled = 0;       // Cells that are not empty,
  int numbers = 0;      // of which these are numbers,
  int points = 0;       // of which these have a decimal point,
  int commas = 0;       // and these a decimal comma.
  int sure_commas = 0;  // Decimal commas that cannot be setting off thousands.
  bool comment = false;
  bool open_quote = false;
};

// The rows after line `skip`, less empty lines. A space as `separator` stands for any run of them.
// With `head_only`, it stops once it has seen enough to tell the table's width.
std::vector<RowOutline> outline_rows(LineReader& lines, char separator, std::int64_t skip,
                                     bool head_only);

// The cells of the first row after line `skip`.
std::vector<std::string> first_row_cells(LineReader& lines, char separator, std::int64_t skip);

// Has it a digit, and nothing but what people write in or round a number? 1 200,5 and <5% do.
bool resembles_number(std::string_view text);

// A cell without the spaces round it, and with doubled quotes made single.
std::string clean_cell(std::string_view text);

// A quick test. If it holds, clean_cell() would change nothing.
inline bool is_surely_clean(std::string_view text) {
  return trim(text).size() == text.size() &&
         std::none_of(text.begin(), text.end(), [](char c) { return c == '"' || c == '\xA0'; });
}

}  // namespace featsemble
