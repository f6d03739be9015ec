#include "base/spec.h"

#include <limits>

#include "base/error.h"
#include "base/random.h"

namespace featsemble {

namespace {

template <class T>
const T& setting(const Spec& spec, const std::map<std::string, T>& values, const std::string& key) {
  const auto found = values.find(key);
  if (found == values.end()) {
    throw InputError("The specification `" + spec.name + "` lacks its setting `" + key + "`.");
  }
  return found->second;
}

}  // namespace

bool Spec::has(const std::string& key) const {
  return numbers.count(key) + sequences.count(key) + texts.count(key) + parts.count(key) > 0;
}

double Spec::number(const std::string& key) const { return setting(*this, numbers, key); }

int Spec::integer(const std::string& key) const {
  const double value = number(key);
  if (!(value >= 1 && value <= std::numeric_limits<int>::max())) {
    throw InputError("`" + key + "` of the specification `" + name + "` must be at least 1.");
  }
  return static_cast<int>(value);
}

const std::vector<double>& Spec::sequence(const std::string& key) const {
  return setting(*this, sequences, key);
}

const std::string& Spec::text(const std::string& key) const { return setting(*this, texts, key); }

const std::vector<Spec>& Spec::list(const std::string& key) const {
  return setting(*this, parts, key);
}

std::uint64_t Spec::hash() const {
  std::uint64_t hash = mix_text(0, name);
  for (const auto& [key, value] : numbers) hash = mix_number(mix_text(hash, key), value);
  for (const auto& [key, values] : sequences) {
    for (const double value : values) hash = mix_number(mix_text(hash, key), value);
  }
  for (const auto& [key, value] : texts) hash = mix_text(mix_text(hash, key), value);
  for (const auto& [key, specs] : parts) {
    hash = mix_text(hash, key);
    for (const Spec& spec : specs) hash = mix(hash, spec.hash());
  }
  return hash;
}

std::uint64_t Spec::hash_callbacks() const {
  std::uint64_t hash = callback + 1;
  for (const auto& [key, specs] : parts) {
    for (const Spec& spec : specs) hash = mix(hash, spec.hash_callbacks());
  }
  return hash;
}

}  // namespace featsemble
