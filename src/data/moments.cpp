#include "data/moments.h"

namespace featsemble {

Spread spread_of(const View& view, const Cells& cells) {
  const Range range = cells.range();
  if (!(range.low < range.high)) return {};
  const std::vector<int>& weights = view.weights();
  Spread spread{range.unit_scale()};
  int known = view.total_weight();
  for (const int row : cells.gaps) known -= weights[row];
  int zeros = known;
  for (std::size_t i = 0; i < cells.rows.size(); ++i) {
    spread.mean += weights[cells.rows[i]] * (cells.values[i] * spread.unit);
    zeros -= weights[cells.rows[i]];
  }
  spread.mean /= known;
  double squares = zeros * spread.mean * spread.mean;
  for (std::size_t i = 0; i < cells.rows.size(); ++i) {
    const double deviation = cells.values[i] * spread.unit - spread.mean;
    squares += weights[cells.rows[i]] * deviation * deviation;
  }
  spread.variance = squares / (known - 1);
  return spread;
}

}  // namespace featsemble
