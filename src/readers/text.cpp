#include "readers/text.h"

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

bool parse_number(std::string_view text, double& value) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  if (text.empty()) return false;
#ifdef __cpp_lib_to_chars
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc::result_out_of_range) {
    return result.ec == std::errc() && result.ptr == end;
  }
#endif
  // Several times slower, but it rounds 1e-999 to zero, and Apple's library has nothing else.
  const std::string terminated(text);
  char* stop = nullptr;
  value = std::strtod(terminated.c_str(), &stop);
  return stop == terminated.c_str() + terminated.size();
}

}  // namespace featsemble
