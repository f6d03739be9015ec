#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "readers/lines.h"

namespace featsemble {

struct ArffToken {
  enum class Kind : char { word, quoted, escaped, empty, open, close };

  std::string_view raw;  // Without its quotes.
  Kind kind;

  bool is_brace() const { return kind == Kind::open || kind == Kind::close; }
  bool is_quoted() const { return kind == Kind::quoted || kind == Kind::escaped; }
  // The token with its backslash escapes resolved, in `scratch` if there are any.
  std::string_view text(std::string& scratch) const;
  std::string text() const;
};

inline bool ends_arff_word(char byte) {
  static constexpr std::array<bool, 256> table = [] {
    std::array<bool, 256> ends{};
    for (int c = 0; c <= ' '; ++c) ends[c] = true;
    ends[','] = ends['%'] = ends['{'] = ends['}'] = true;
    return ends;
  }();
  return table[static_cast<unsigned char>(byte)];
}

// Splits a line as Weka does: at commas and spaces, with braces apart, up to a `%` comment. Unlike
// Weka it notes an empty token where a comma has no value before it, or ends the line.
void split_arff_line(std::string_view line, const LineReader& lines,
                     std::vector<ArffToken>& tokens);

void drop_empty_tokens(std::vector<ArffToken>& tokens);

}  // namespace featsemble
