#include "readers/text.h"

#include <algorithm>
#include <cstdlib>

namespace featsemble {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return "`" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...`" : "`");
}

const char* scan_long_number([[maybe_unused]] const char* at, [[maybe_unused]] const char* end,
                             [[maybe_unused]] double& value) {
#ifdef __cpp_lib_to_chars
  const auto result = std::from_chars(at, end, value);
  if (result.ec == std::errc()) return result.ptr;
#endif
  return nullptr;
}

bool parse_number(std::string_view text, double& value) {
  if (text.empty()) return false;
  const char* end = text.data() + text.size();
  if (const char* stop = scan_number(text.data(), end, value)) return stop == end;
  // Slower, but it takes +1, rounds 1e-999 to zero, and is all that Apple's library has.
  const std::string terminated(text);
  char* stop = nullptr;
  value = std::strtod(terminated.c_str(), &stop);
  return stop == terminated.c_str() + terminated.size();
}

bool Gaps::any_numeric() const {
  double value = 0;
  return std::any_of(spellings.begin(), spellings.end(),
                     [&value](const std::string& text) { return parse_number(text, value); });
}

}  // namespace featsemble
