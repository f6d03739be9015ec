#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace featsemble {

// Distinct strings, numbered from 0 in the order in which they came.
class Levels {
 public:
  static constexpr int absent = -1;

  int find(std::string_view text) const {
    if (names_.size() > few) {
      const auto hit = codes_.find(std::string(text));
      return hit == codes_.end() ? absent : hit->second;
    }
    for (std::size_t code = 0; code < names_.size(); ++code) {
      if (names_[code] == text) return static_cast<int>(code);
    }
    return absent;
  }

  int find_or_add(std::string_view text) {
    const int known = find(text);
    if (known != absent) return known;
    names_.emplace_back(text);
    if (names_.size() > few) {
      for (std::size_t code = codes_.size(); code < names_.size(); ++code) {
        codes_.emplace(names_[code], static_cast<int>(code));
      }
    }
    return static_cast<int>(names_.size()) - 1;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  // Up to this many, a scan beats hashing, and wide files are spared a hash table to each column.
  static constexpr std::size_t few = 8;

  std::vector<std::string> names_;
  std::unordered_map<std::string, int> codes_;
};

}  // namespace featsemble
