#pragma once

#include <string>
#include <vector>

#include "readers/level_index.h"
#include "readers/lines.h"

namespace featsemble {

struct ArffAttribute {
  enum class Type : char { numeric, nominal, string, date };

  std::string name;
  Type type = Type::numeric;
  LevelIndex levels;  // Declared if nominal; for strings and dates, gathered from the rows.
  std::string date_format;
};

struct ArffHeader {
  std::vector<ArffAttribute> attributes;
  // KEEL's `@inputs` and `@outputs`.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

// Reads up to and including the `@data` line.
ArffHeader read_arff_header(LineReader& lines);

}  // namespace featsemble
