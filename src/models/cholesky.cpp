// Unlike a library's, this factorisation runs on the package's threads and widest vectors with the
// same bits on all, and can be interrupted.

#include "models/cholesky.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/threads.h"

namespace featsemble {

namespace {

// Solves for a row's entries from `begin` to `end`, given that earlier columns are accounted for.
void substitute(const Vectors& matrix, double* row, int begin, int end) {
  for (int j = begin; j < end; ++j) {
    double rest = row[j];
    for (int k = begin; k < j; ++k) rest -= row[k] * matrix[j][k];
    row[j] = rest / matrix[j][j];
  }
}

}  // namespace

bool factorise(Vectors& matrix, double least) {
  const int size = matrix.count();
  const std::vector<const double*> starts = starts_of(matrix);
  const Span<const double* const> rows(starts);
  for (int begin = 0; begin < size; begin += kPadding) {
    const int end = std::min(size, begin + kPadding);
    const auto subtract_earlier_columns = [&](int first, int last) {
      add_dots(rows.slice(first, last), rows.slice(begin, end), begin, -1, matrix[first] + begin,
               matrix.length());
    };
    subtract_earlier_columns(begin, end);
    for (int i = begin; i < end; ++i) {
      substitute(matrix, matrix[i], begin, i);
      double square = matrix[i][i];
      for (int k = begin; k < i; ++k) square -= matrix[i][k] * matrix[i][k];
      if (!(square >= least)) return false;
      matrix[i][i] = std::sqrt(square);
    }
    parallel_blocks(size - end, 128, [&](int first, int last) {
      subtract_earlier_columns(end + first, end + last);
      for (int i = end + first; i < end + last; ++i) substitute(matrix, matrix[i], begin, end);
    });
  }
  return true;
}

// Products run on past the diagonal, where they meet zeros or entries that are no longer needed.
void solve_factorised(const Vectors& factor, Vectors& vectors) {
  const int size = factor.count();
  parallel_blocks(vectors.count(), 1 + (1 << 9) / (size + 1), [&](int begin, int end) {
    Vectors halfway(1, size);
    for (int index = begin; index < end; ++index) {
      double* x = vectors[index];
      double* y = halfway[0];
      halfway.clear();
      for (int i = 0; i < size; ++i) y[i] = (x[i] - dot(factor[i], y, padded(i))) / factor[i][i];
      for (int i = size - 1; i >= 0; --i) {
        x[i] = y[i] / factor[i][i];
        add_multiple(y, -x[i], factor[i], padded(i));
      }
    }
  });
}

}  // namespace featsemble
