#include "data/moments.h"

#include <algorithm>

namespace featsemble {

void MomentReader::read(const Cells& cells) {
  // Sums are kept in several banks, so that an addition need not wait for the one before.
  constexpr std::size_t kBanks = 4;
  const int* labels = view_.labels().data();
  const int* weights = view_.weights().data();
  const double unit = unit_ = cells.values.empty() ? 1 : cells.range().unit_scale();
  // Measured from one of its own values, a constant feature is exactly zero.
  const double origin = cells.zeros > 0 || cells.values.empty() ? 0 : cells.values[0] * unit;
  sums_.assign(kBanks * by_class_.size(), {});
  Sums* banks = sums_.data();
  for (std::size_t i = 0; i < cells.rows.size(); ++i) {
    const int row = cells.rows[i];
    const double value = cells.values[i] * unit - origin;
    Sums& sums = banks[labels[row] * kBanks + i % kBanks];
    sums.values += weights[row] * value;
    sums.squares += weights[row] * value * value;
  }

  const auto describe = [origin](const Sums& sums, int rows) -> Spread {
    if (rows == 0) return {};
    const double squares = std::max(sums.squares - sums.values * sums.values / rows, 0.0);
    return {rows, origin + sums.values / rows, rows > 1 ? squares / (rows - 1) : 0};
  };
  for (int label = 0; label < view_.classes(); ++label) {
    by_class_[label].rows = view_.class_weights()[label];
  }
  for (const int row : cells.gaps) by_class_[labels[row]].rows -= weights[row];
  Sums all;
  int rows = 0;
  for (Spread& spread : by_class_) {
    Sums own;
    for (std::size_t bank = 0; bank < kBanks; ++bank, ++banks) {
      own = {own.values + banks->values, own.squares + banks->squares};
    }
    all = {all.values + own.values, all.squares + own.squares};
    rows += spread.rows;
    spread = describe(own, spread.rows);
  }
  overall_ = describe(all, rows);
}

}  // namespace featsemble
