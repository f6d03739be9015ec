#include "models/rank_values.h"

#include "models/ranked.h"

namespace featsemble {

namespace {

std::vector<int> row_of_each_rank(const RankedColumn& column, const std::vector<int>& table_rows) {
  std::vector<int> rows(column.shape().ranks);
  if (column.sparse()) {
    int unlisted = 0;
    for (const auto [row, rank] : column.entries()) {
      rows[rank] = table_rows[row];
      unlisted += row == unlisted;
    }
    rows[column.shape().usual] = table_rows[unlisted];
  } else {
    column.with_ranks([&](auto rank_of) {
      int row = 0;
      for (const int table_row : table_rows) rows[rank_of(row++)] = table_row;
    });
  }
  return rows;
}

}  // namespace

RankValues::RankValues(const View& view) : view_(view), table_rows_(view.features()) {
  const std::vector<RankedColumn>& columns = ranked_columns(view);
  view.for_feature_blocks([&](int begin, int end) {
    for (int feature = begin; feature < end; ++feature) {
      table_rows_[feature] = row_of_each_rank(columns[feature], view.table_rows());
    }
  });
}

}  // namespace featsemble
