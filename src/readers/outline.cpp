#include "readers/outline.h"

#include <algorithm>

namespace featsemble {
namespace {

constexpr auto npos = std::string_view::npos;

class RowSplitter {
 public:
  RowSplitter(LineReader& lines, char separator, std::int64_t skip)
      : lines_(lines), separator_(separator) {
    while (lines_.number() < skip && next_line()) continue;
  }

  // Moves to the next line with anything on it.
  bool next_row() {
    while (next_line()) {
      if (separator_ == ' ') rest_ = trim(rest_);
      if (!trim(rest_).empty()) return true;
    }
    return false;
  }

  // Calls `visit` with each cell of the row. False if the file ends within quotes.
  template <class Visit>
  bool split(Visit visit) {
    for (;; rest_.remove_prefix(1)) {
      skip_spaces();
      if (!rest_.empty() && rest_.front() == '"') {
        if (!take_quoted()) return false;
        visit(trim(quoted_));
      } else {
        const std::size_t end = std::min(rest_.find(separator_), rest_.size());
        visit(trim(rest_.substr(0, end)));
        rest_.remove_prefix(end);
      }
      if (rest_.empty()) return true;
    }
  }

  char first_byte() const { return trim(rest_).front(); }
  std::size_t bytes() const { return bytes_; }

 private:
  bool next_line() {
    if (!lines_.next(rest_)) return false;
    bytes_ += rest_.size() + 1;
    return true;
  }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

  // Text after the closing quote, up to the separator, is part of the cell.
  bool take_quoted() {
    quoted_.clear();
    rest_.remove_prefix(1);
    std::size_t close = closing_quote();
    for (; close == npos; close = closing_quote()) {
      quoted_.append(rest_).push_back('\n');
      if (!next_line()) return false;
    }
    const std::size_t end = std::min(rest_.find(separator_, close), rest_.size());
    quoted_.append(rest_.substr(0, close)).append(rest_.substr(close + 1, end - close - 1));
    rest_.remove_prefix(end);
    return true;
  }

  std::size_t closing_quote() const {
    for (std::size_t at = rest_.find('"'); at != npos; at = rest_.find('"', at + 1)) {
      const char after = at + 1 < rest_.size() ? rest_[at + 1] : separator_;
      if (at > 0 && rest_[at - 1] == '\\' && after != separator_) continue;
      if (after != '"') return at;
      ++at;
    }
    return npos;
  }

  LineReader& lines_;
  char separator_;
  std::string_view rest_;
  std::string quoted_;
  std::size_t bytes_ = 0;
};

void count_cell(std::string_view cell, RowOutline& row) {
  ++row.cells;
  if (cell.empty()) return;
  ++row.filled;
  constexpr std::size_t longest_number = 40;
  // The digit keeps a column called `inf` or `nan` a name.
  if (cell.size() > longest_number || std::none_of(cell.begin(), cell.end(), is_digit)) return;
  double value = 0;
  if (parse_number(cell, value)) {
    ++row.numbers;
    row.points += cell.find('.') != npos;
  } else if (const std::size_t comma = cell.find(','); comma != npos) {
    const bool is_number = parse_number(std::string(cell).replace(comma, 1, "."), value);
    row.numbers += is_number;
    row.commas += is_number;
    const std::size_t decimals = cell.size() - comma - 1;
    row.sure_commas += is_number && decimals != 0 && decimals != 3;
  }
}

bool seen_enough(const std::vector<RowOutline>& rows, std::size_t plain_rows, std::size_t bytes) {
  constexpr std::size_t most_rows = 100;
  constexpr std::size_t most_bytes = 1 << 17;
  if (plain_rows >= most_rows) return true;
  const std::size_t n = rows.size();
  return bytes > most_bytes && plain_rows >= 3 && rows[n - 1].cells == rows[n - 2].cells &&
         rows[n - 1].cells == rows[n - 3].cells;
}

}  // namespace

std::vector<RowOutline> outline_rows(LineReader& lines, char separator, std::int64_t skip,
                                     bool head_only) {
  RowSplitter splitter(lines, separator, skip);
  std::vector<RowOutline> rows;
  std::size_t plain_rows = 0;
  while (!(head_only && seen_enough(rows, plain_rows, splitter.bytes())) && splitter.next_row()) {
    RowOutline row;
    row.line = lines.number();
    const char first = splitter.first_byte();
    row.comment = first != separator && std::string_view("#%|").find(first) != npos;
    row.open_quote = !splitter.split([&row](std::string_view cell) { count_cell(cell, row); });
    row.last_line = lines.number();
    // A long preamble must not use up the head, yet a file of nothing else must still end it.
    constexpr std::size_t longest_preamble = 10000;
    plain_rows += !row.comment || rows.size() > longest_preamble;
    rows.push_back(row);
  }
  return rows;
}

std::vector<std::string> first_row_cells(LineReader& lines, char separator, std::int64_t skip) {
  RowSplitter splitter(lines, separator, skip);
  std::vector<std::string> cells;
  if (splitter.next_row()) {
    splitter.split([&cells](std::string_view cell) { cells.push_back(clean_cell(cell)); });
  }
  return cells;
}

bool resembles_number(std::string_view text) {
  const auto fits = [](char c) {
    // Bytes past ASCII cover currency signs, the minus sign and the non-breaking space.
    return is_digit(c) || (c & 0x80) || std::string_view(" .,'+-eE%$<>()").find(c) != npos;
  };
  return std::all_of(text.begin(), text.end(), fits) &&
         std::any_of(text.begin(), text.end(), is_digit);
}

std::string clean_cell(std::string_view text) {
  constexpr std::string_view hard_space = "\xC2\xA0";
  for (text = trim(text); text.size() >= 2; text = trim(text)) {
    if (text.substr(0, 2) == hard_space) {
      text.remove_prefix(2);
    } else if (text.substr(text.size() - 2) == hard_space) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  std::string cell;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (text.substr(k, 2) == "\"\"" || text.substr(k, 2) == "\\\"") ++k;
    cell += text[k];
  }
  return cell;
}

}  // namespace featsemble
