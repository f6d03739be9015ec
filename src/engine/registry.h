#pragma once

#include <string>
#include <vector>

#include "selectors/selectors.h"

namespace featsemble {

// A built-in selector. R knows it as sel_<name>(), and holds it to the contract test.
struct Selector {
  std::string name;
  Result (*select)(Request);
  std::string kind;  // "ranker" or "subset"
  std::string cost;  // in rows n, features p and its own settings
  std::string title;
};

const std::vector<Selector>& registry();

// Throws InputError for an unknown name.
const Selector& find_selector(const std::string& name);

}  // namespace featsemble
