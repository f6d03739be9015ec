#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/span.h"
#include "readers/arff_header.h"
#include "readers/arff_tokens.h"
#include "readers/lines.h"
#include "readers/sparse_rows.h"
#include "readers/text.h"

namespace featsemble {

// Where the cells of one attribute go: `numbers` if it is numeric, otherwise `codes`.
struct ArffColumn {
  double* numbers = nullptr;
  int* codes = nullptr;  // From 1, as in an R factor.
};

// Reads ARFF and KEEL in two passes. The first, on construction, counts the rows, so that the
// second can write straight into the caller's memory.
class ArffReader {
 public:
  ArffReader(LineReader& lines, Gaps gaps);

  const ArffHeader& header() const { return header_; }
  int rows() const { return rows_; }
  bool sparse() const { return sparse_; }
  // The rows read so far that carry a weight other than 1.
  int weighted_rows() const { return weighted_rows_; }

  // For a file that is not sparse. Each column has room for `rows()` cells.
  void read_dense(Span<const ArffColumn> columns, int missing_code);
  // Levels are given by their codes, from 0.
  SparseRows read_sparse();

 private:
  bool next_row(std::string_view& line);
  bool read_plain_row(std::string_view line, Span<const ArffColumn> columns, int row,
                      int missing_code) const;
  void split_row(std::string_view line);
  void take_weight();
  void fit_dense_row();
  void add_sparse_row(SparseRows& matrix);
  double cell(const ArffToken& token, ArffAttribute& attribute);

  LineReader& lines_;
  Gaps gaps_;
  ArffHeader header_;
  int rows_ = 0;
  std::size_t most_entries_ = 0;
  bool sparse_ = false;
  int weighted_rows_ = 0;
  std::vector<ArffToken> tokens_;
  std::string scratch_;
};

}  // namespace featsemble
