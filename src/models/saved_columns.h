#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "models/classifier.h"
#include "models/design.h"
#include "models/row_major.h"

// Saving a design's columns in a model, and making them of new rows.
//
// "columns" holds six numbers for each: its feature, its level's code or -1, the three numbers of a
// Scaling, and the value of a gap.

namespace featsemble {

// Whether saved columns are those of the design, or its stored values.
enum class Origin : std::uint8_t { kCentred, kStored };

std::vector<int> every_column(const Design& design);

// The columns of a feature must come together.
void save_columns(const Design& design, Span<const int> columns, Origin origin, Model& model);
int count_columns(const Model& model);

// A model's columns. Those that are listed cost nothing in a case where they have their usual
// value: that of a zero, or of another level.
class SavedColumns {
 public:
  // A case's other columns as a padded vector, and how far its listed ones are from their usual
  // values. The slot of an entry is the column's place among the listed.
  struct Case {
    const double* dense;
    Span<const RowMajor::Entry> listed;
  };
  using Body = std::function<void(std::size_t, Span<const Case>)>;

  // The `listed` columns are ascending.
  SavedColumns(const Model& model, std::vector<int> listed);

  const std::vector<int>& dense() const { return dense_; }
  const std::vector<int>& listed() const { return listed_; }
  // By place among the listed.
  double usual(int slot) const;

  void mark_features(Span<Reading> readings) const;

  // Calls body(first case, cases) as subtasks. It will spend about `work` multiplications on each
  // case, and `entry_work` more on each of its entries.
  void for_cases(const Cases& cases, double work, double entry_work, const Body& body) const;

 private:
  // A feature's listed columns, by ascending code.
  struct Listing {
    std::size_t begin;
    std::size_t end;
    int of_gap;  // the slot that a gap changes
  };
  struct Level {
    int code;
    int slot;
  };

  const double* numbers(int column) const;
  Listing list_feature(std::size_t begin, std::size_t end, std::vector<Level>& levels) const;

  const double* saved_;
  std::vector<int> dense_;
  std::vector<int> listed_;
};

}  // namespace featsemble
