#pragma once

#include <cstdint>
#include <vector>

#include "readers/level_index.h"
#include "readers/lines.h"
#include "readers/sparse_rows.h"
#include "readers/text.h"

namespace featsemble {

// LIBSVM rows are `label [qid:query] index:value ...`. The sparse files of the NIPS 2003 challenge
// have no label, and the binary ones no values.
struct LibsvmOptions {
  bool labelled = true;
  bool valued = true;
  bool blank_is_row = false;
  int max_index = 0;
  Gaps gaps;
};

struct LibsvmData {
  SparseRows x;
  int first_index = 1;
  int last_index = 0;
  LevelIndex label_names;
  std::vector<int> labels;
  LevelIndex query_names;
  std::vector<int> queries;  // LevelIndex::absent on a row without one.
};

LibsvmData read_libsvm(LineReader& lines, const LibsvmOptions& options);

}  // namespace featsemble
