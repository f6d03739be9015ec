#include "base/text_order.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace featsemble {

namespace {

// A stretch of the order whose texts agree in their first `depth` bytes.
struct Stretch {
  int begin;
  int end;
  std::size_t depth;
};

void insertion_sort(const std::vector<std::string_view>& texts, Stretch stretch, int* order) {
  const auto is_before = [&](std::string_view a, std::string_view b) {
    std::size_t i = stretch.depth;
    while (i < a.size() && i < b.size() && a[i] == b[i]) ++i;
    return i < b.size() &&
           (i == a.size() || static_cast<unsigned char>(a[i]) < static_cast<unsigned char>(b[i]));
  };
  for (int i = stretch.begin + 1; i < stretch.end; ++i) {
    const int position = order[i];
    int j = i;
    for (; j > stretch.begin && is_before(texts[position], texts[order[j - 1]]); --j) {
      order[j] = order[j - 1];
    }
    order[j] = position;
  }
}

}  // namespace

// A radix sort from the first byte on.
std::vector<int> byte_order(const std::vector<std::string_view>& texts) {
  constexpr int kFewTexts = 16;
  std::vector<int> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  if (texts.size() <= kFewTexts) {
    insertion_sort(texts, {0, static_cast<int>(texts.size()), 0}, order.data());
    return order;
  }
  std::vector<int> before(texts.size());
  std::vector<unsigned char> bytes(texts.size());
  std::vector<Stretch> pending{{0, static_cast<int>(texts.size()), 0}};
  while (!pending.empty()) {
    const auto [begin, end, depth] = pending.back();
    pending.pop_back();
    if (end - begin <= kFewTexts) {
      insertion_sort(texts, {begin, end, depth}, order.data());
      continue;
    }
    std::array<int, 256> next{};
    for (int i = begin; i < end; ++i) {
      const std::string_view text = texts[before[i] = order[i]];
      bytes[i] = depth < text.size() ? text[depth] : 0;
      ++next[bytes[i]];
    }
    for (int byte = 0, start = begin; start < end; ++byte) {
      const int count = next[byte];
      if (byte > 0 && count > 1) pending.push_back({start, start + count, depth + 1});
      next[byte] = start;
      start += count;
    }
    for (int i = begin; i < end; ++i) order[next[bytes[i]]++] = before[i];
  }
  return order;
}

}  // namespace featsemble
