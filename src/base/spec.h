#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace featsemble {

// A specification from R (a selector, split, combiner or threshold) as plain data. R has checked
// its values; asking for a setting that is not there is an InputError.
struct Spec {
  std::string name;
  std::map<std::string, double> numbers;
  std::map<std::string, std::vector<double>> sequences;
  std::map<std::string, std::string> texts;
  std::map<std::string, std::vector<Spec>> parts;
  int callback = -1;  // which of the caller's functions this stands for, if any

  bool has(const std::string& key) const;
  double number(const std::string& key) const;
  int integer(const std::string& key) const;
  bool flag(const std::string& key) const { return number(key) != 0; }
  const std::vector<double>& sequence(const std::string& key) const;
  const std::string& text(const std::string& key) const;
  const std::vector<Spec>& list(const std::string& key) const;
  const Spec& part(const std::string& key) const { return list(key).at(0); }

  // Covers all but `callback`, which is a position in a list and so must not move a seed.
  std::uint64_t hash() const;
  // Covers just that, since two R functions with the same code can still differ.
  std::uint64_t hash_callbacks() const;
};

}  // namespace featsemble
