#include "readers/arff_tokens.h"

#include <algorithm>

#include "readers/text.h"

namespace featsemble {
namespace {

using Kind = ArffToken::Kind;

// Reads the quoted token that opens at `at`, and moves `at` past it.
ArffToken take_quoted(std::string_view line, std::size_t& at, const LineReader& lines) {
  const char quote = line[at];
  const std::size_t from = ++at;
  Kind kind = Kind::quoted;
  for (; at < line.size() && line[at] != quote; ++at) {
    if (line[at] == '\\') {
      kind = Kind::escaped;
      ++at;
    }
  }
  if (at >= line.size()) {
    lines.fail("The quote before " + excerpt(line.substr(from)) + " is never closed.");
  }
  return {line.substr(from, at++ - from), kind};
}

char unescape(char c) { return c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c; }

}  // namespace

std::string_view ArffToken::text(std::string& scratch) const {
  if (kind != Kind::escaped) return raw;
  scratch.clear();
  for (std::size_t k = 0; k < raw.size(); ++k) {
    scratch += raw[k] == '\\' ? unescape(raw[++k]) : raw[k];
  }
  return scratch;
}

std::string ArffToken::text() const {
  std::string scratch;
  return std::string(text(scratch));
}

void split_arff_line(std::string_view line, const LineReader& lines,
                     std::vector<ArffToken>& tokens) {
  tokens.clear();
  bool awaits_value = true;
  for (std::size_t at = 0; at < line.size() && line[at] != '%';) {
    const char c = line[at];
    if (is_space(c)) {
      ++at;
      continue;
    }
    if (c == ',') {
      if (awaits_value) tokens.push_back({{}, Kind::empty});
      ++at;
    } else if (c == '{' || c == '}') {
      tokens.push_back({line.substr(at++, 1), c == '{' ? Kind::open : Kind::close});
    } else if (c == '\'' || c == '"') {
      tokens.push_back(take_quoted(line, at, lines));
    } else {
      const std::size_t from = at;
      while (at < line.size() && !ends_arff_word(line[at])) ++at;
      ArffToken& token = tokens.emplace_back();
      token.raw = {line.data() + from, at - from};
      token.kind = Kind::word;
    }
    awaits_value = c == ',';
  }
  if (awaits_value && !tokens.empty()) tokens.push_back({{}, Kind::empty});
}

void drop_empty_tokens(std::vector<ArffToken>& tokens) {
  const auto is_empty = [](const ArffToken& token) { return token.kind == Kind::empty; };
  tokens.erase(std::remove_if(tokens.begin(), tokens.end(), is_empty), tokens.end());
}

}  // namespace featsemble
