// ReliefF (Kononenko 1994). Every row is compared with its k nearest hits, and with its k nearest
// misses from each other class c, which weigh P(c) / (1 - P(own class)). A feature gains its mean
// difference from the misses, and loses that from the hits.

#include <algorithm>
#include <limits>

#include "base/simd.h"
#include "selectors/relief.h"

namespace featsemble {

namespace {

// The k-th smallest of at least k values.
struct KthSmallest {
  static constexpr int kFew = 32;

  template <int Bytes>
  FEATSEMBLE_KERNEL double run(Span<const double> values, int k) {
    if (k > kFew) {
      std::vector<double> copy(values.begin(), values.end());
      std::nth_element(copy.begin(), copy.begin() + k - 1, copy.end());
      return copy[k - 1];
    }
    // The smallest so far, ascending, after a -Inf. Once there are k, few values get in.
    double smallest[kFew + 1];
    smallest[0] = -std::numeric_limits<double>::infinity();
    std::fill_n(smallest + 1, k, std::numeric_limits<double>::infinity());
    for (const double value : values) {
      if (value >= smallest[k]) continue;
      for (int i = k; i > 0; --i) smallest[i] = std::max(smallest[i - 1], std::min(smallest[i], value));
    }
    return smallest[k];
  }
};

// Adds the k nearest of the rows from `first` on, which share `weight`. Rows tied at the last place
// share that place, so the order of rows cannot matter.
void add_nearest(Span<const double> distances, int first, int k, double tolerance, double weight,
                 std::vector<Neighbour>& out) {
  const double last = dispatch<KthSmallest>(distances, k);
  const std::size_t start = out.size();
  int nearer = 0;
  for (std::size_t i = 0; i < distances.size(); ++i) {
    if (distances[i] > last + tolerance) continue;
    out.push_back({first + static_cast<int>(i), weight / k});
    nearer += distances[i] < last - tolerance;
  }
  const int tied = static_cast<int>(out.size() - start) - nearer;
  for (std::size_t i = start; nearer + tied > k && i < out.size(); ++i) {
    if (distances[out[i].row - first] >= last - tolerance) out[i].weight *= 1.0 * (k - nearer) / tied;
  }
}

}  // namespace

Result select_relieff(Request request) {
  const View& view = request.view;
  const int neighbours = request.spec.integer("neighbours");
  return relief(request, [&](const Distances& space, int own, Span<const double> distances,
                             std::vector<Neighbour>& out) {
    const double others = view.total_weight() - view.class_weights()[own];
    out.reserve(std::min(distances.size(), static_cast<std::size_t>(neighbours) * view.classes()));
    for (int label = 0; label < view.classes(); ++label) {
      const int k = std::min(neighbours, view.class_rows()[label] - (label == own));
      if (k == 0) continue;
      const double weight = label == own ? -1 : view.class_weights()[label] / others;
      const int first = space.class_begin(label);
      add_nearest(distances.slice(first, space.class_end(label)), first, k, space.tolerance(),
                  weight, out);
    }
  });
}

}  // namespace featsemble
