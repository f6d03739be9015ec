#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace featsemble {

// Control characters count too: old files end in Ctrl-Z.
inline bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text);

// The start of some text from a file, marked off for a message.
std::string excerpt(std::string_view text);

// Both are true only if all of `text` is the number.
bool parse_number(std::string_view text, double& value);
inline bool parse_index(std::string_view text, std::uint64_t& value) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end;
}

// How a file spells a missing value, and the number that stands for one.
struct Gaps {
  std::vector<std::string> spellings;
  double number = 0;

  bool match(std::string_view text) const {
    if (text.empty()) return true;
    for (const std::string& spelling : spellings) {
      if (text == spelling) return true;
    }
    return false;
  }
};

}  // namespace featsemble
