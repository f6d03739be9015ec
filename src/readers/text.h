#pragma once

#include <array>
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

// Appends the digits at `at` to `number`, which may wrap round, and returns their end.
inline const char* scan_digits(const char* at, const char* end, std::uint64_t& number) {
  for (; at != end && is_digit(*at); ++at) number = 10 * number + (*at - '0');
  return at;
}

// The end of the number that starts at `at`, or null if there is none in the usual notation.
const char* scan_long_number(const char* at, const char* end, double& value);
inline const char* scan_number(const char* at, const char* end, double& value) {
  // Up to 15 digits and their power of ten are exact doubles, so one division rounds rightly
  // (Clinger 1990), at twice the speed of the library's general routine.
  static constexpr std::array<double, 16> powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  static constexpr std::array<double, 2> signs{1, -1};
  if (at == end) return nullptr;
  const bool negative = *at == '-';
  std::uint64_t digits = 0;
  const char* point = scan_digits(at + negative, end, digits);
  const bool has_point = point != end && *point == '.';
  const char* stop = has_point ? scan_digits(point + 1, end, digits) : point;
  const auto count = stop - at - negative - has_point;
  if (count == 0 || count > 15 || (stop != end && (*stop == 'e' || *stop == 'E'))) {
    return scan_long_number(at, end, value);
  }
  value = signs[negative] * static_cast<double>(static_cast<std::int64_t>(digits)) /
          powers[stop - point - has_point];
  return stop;
}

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

  // If a gap is spelt as a number, such as -999, no cell may be taken for one unseen.
  bool any_numeric() const;
};

}  // namespace featsemble
