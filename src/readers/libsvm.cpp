#include "readers/libsvm.h"

#include <algorithm>
#include <string>

namespace featsemble {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view take_word(std::string_view& rest) {
  const char* end = rest.data() + rest.size();
  const char* from = std::find_if_not(rest.data(), end, [](char c) { return is_space(c); });
  const char* to = std::find_if(from, end, [](char c) { return is_space(c); });
  rest = {to, static_cast<std::size_t>(end - to)};
  return {from, static_cast<std::size_t>(to - from)};
}

std::size_t count_entries(LineReader& lines, char mark) {
  std::size_t entries = 0;
  for (std::string_view line; lines.next(line);) {
    // memchr() would be called every few bytes; a fixed-length loop is vectorised instead.
    constexpr std::size_t run = 64;
    for (; line.size() >= run; line.remove_prefix(run)) {
      unsigned char marks = 0;
      for (std::size_t k = 0; k < run; ++k) marks += line[k] == mark;
      entries += marks;
    }
    entries += std::count(line.begin(), line.end(), mark);
  }
  lines.rewind();
  return entries;
}

void read_label(std::string_view word, const LineReader& lines, LibsvmData& data) {
  if (word.find(':') != npos) lines.fail("The row starts with " + excerpt(word) + ", not a label.");
  if (word.find(',') != npos) {
    lines.fail("The row has several labels, " + excerpt(word) + "; a row must have one class.");
  }
  data.labels.push_back(data.label_names.find_or_add(word));
}

void add_entry(int index, double value, LibsvmData& data) {
  data.first_index = std::min(data.first_index, index);
  data.last_index = std::max(data.last_index, index);
  data.x.add(index, value);
}

void read_entry(std::string_view word, const LineReader& lines, const LibsvmOptions& options,
                LibsvmData& data) {
  const std::size_t colon = std::find(word.begin(), word.end(), ':') - word.begin();
  const std::string_view key = word.substr(0, colon);
  const std::string_view text = word.substr(std::min(colon + 1, word.size()));
  const bool whole = !key.empty() && std::all_of(key.begin(), key.end(), is_digit);
  if (!whole && !text.empty() && lower_case(key) == "qid") {
    data.queries.back() = data.query_names.find_or_add(text);
    return;
  }
  if (!whole || (options.valued ? text.empty() : colon < word.size())) {
    lines.fail(excerpt(word) + (options.valued ? " is not an index:value pair." : " is no index."));
  }
  std::uint64_t index = 0;
  if (!parse_index(key, index) || index > static_cast<std::uint64_t>(options.max_index)) {
    lines.fail("Index " + excerpt(key) + " is past the limit of " +
               std::to_string(options.max_index) + " features, which `max_bytes` raises.");
  }
  double value = 1;
  if (options.valued && options.gaps.match(text)) {
    value = options.gaps.number;
  } else if (options.valued && !parse_number(text, value)) {
    lines.fail("The value in " + excerpt(word) + " is not a number.");
  }
  add_entry(static_cast<int>(index), value, data);
}

// Takes entries off the front of `rest`, in one sweep, while they are plain `index:number`.
void read_plain_entries(std::string_view& rest, int max_index, LibsvmData& data) {
  const char* at = rest.data();
  const char* const end = at + rest.size();
  while (at != end) {
    std::uint64_t index = 0;
    double value = 0;
    const char* colon = scan_digits(at + 1, end, index);
    const auto digits = colon - at - 1;
    if (!is_space(*at) || digits < 1 || digits > 10 || colon == end || *colon != ':') break;
    const char* stop = scan_number(colon + 1, end, value);
    if (!stop || (stop != end && !is_space(*stop))) break;
    if (index > static_cast<std::uint64_t>(max_index)) break;
    add_entry(static_cast<int>(index), value, data);
    at = stop;
  }
  rest.remove_prefix(at - rest.data());
}

}  // namespace

LibsvmData read_libsvm(LineReader& lines, const LibsvmOptions& options) {
  LibsvmData data;
  const bool plain = options.valued && !options.gaps.any_numeric();
  data.x.reserve(count_entries(lines, options.valued ? ':' : ' '));
  for (std::string_view line; lines.next(line);) {
    std::string_view rest = trim(line.substr(0, line.find('#')));
    if (rest.empty() && !(options.blank_is_row && trim(line).empty())) continue;
    if (options.labelled) read_label(take_word(rest), lines, data);
    data.queries.push_back(LevelIndex::absent);
    while (!rest.empty()) {
      if (plain) read_plain_entries(rest, options.max_index, data);
      if (!rest.empty()) read_entry(take_word(rest), lines, options, data);
    }
    data.x.end_row(lines);
  }
  return data;
}

}  // namespace featsemble
