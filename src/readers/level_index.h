#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace featsemble {

// Distinct strings, numbered from 0 in the order in which they came. It is an open hash table of
// its own because std::unordered_map would copy each cell into a string to look it up.
class LevelIndex {
 public:
  static constexpr int absent = -1;

  int find(std::string_view text) const { return slots_.empty() ? absent : slots_[slot(text)]; }

  int find_or_add(std::string_view text) {
    if (4 * names_.size() >= slots_.size()) grow();
    int& code = slots_[slot(text)];
    if (code == absent) {
      code = static_cast<int>(names_.size());
      names_.emplace_back(text);
    }
    return code;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  // Where `text` is, or would go. The hash is FNV-1a.
  std::size_t slot(std::string_view text) const {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (hash ^ (hash >> 32)) & mask;
    while (slots_[at] != absent && names_[slots_[at]] != text) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    slots_.assign(slots_.empty() ? 16 : 2 * slots_.size(), absent);
    for (std::size_t code = 0; code < names_.size(); ++code) {
      slots_[slot(names_[code])] = static_cast<int>(code);
    }
  }

  std::vector<std::string> names_;
  std::vector<int> slots_;
};

}  // namespace featsemble
