#include "models/perceptron.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "base/sort.h"
#include "base/threads.h"
#include "models/lanes.h"
#include "models/row_major.h"

namespace featsemble {

namespace {

// Outputs trained together share each read of a row, and hide each other's latency.
constexpr int kMostTogether = 8;

// The k-th of a class's m rows, copies included, comes at the share (k - 1/2) / m of an epoch.
std::vector<int> visiting_order(const View& view) {
  std::vector<int> rows;
  std::vector<double> places;
  std::vector<int> seen(view.classes(), 0);
  for (int row = 0; row < view.rows(); ++row) {
    const int label = view.labels()[row];
    for (int copy = 0; copy < view.weights()[row]; ++copy) {
      rows.push_back(row);
      places.push_back((seen[label]++ + 0.5) / view.class_weights()[label]);
    }
  }
  Sorter sorter;
  std::vector<int> order;
  for (const int position : sorter.order(places)) order.push_back(rows[position]);
  return order;
}

// What is learned from: the rows or their products, as stored, and what centring takes from them.
// With c the columns' centres, a centred row is x - c.
struct Inputs {
  explicit Inputs(const Design& design) : columns(design.columns()), shifts(1, design.rows()) {
    std::iota(columns.begin(), columns.end(), 0);
    for (const int index : columns) {
      const DesignColumn& column = design.column(index);
      if (!column.dense()) column.add_to(shifts[0], column.center);
      center_square += column.center * column.center;
    }
  }

  std::vector<int> columns;
  Vectors shifts;  // x . c, by row
  double center_square = 0;
};

// A weight and its last change.
struct Moving {
  double weight = 0;
  double velocity = 0;

  void push(double force, double momentum) {
    velocity = momentum * velocity + force;
    weight += velocity;
  }
};

// Weights that are seldom pushed. Each catches up on its momentum when it is next needed.
class LazyWeights {
 public:
  LazyWeights(int count, double momentum)
      : weights_(count), times_(count, 0), glide_(momentum / (1 - momentum)) {
    for (double power = 1; power > 1e-20; power *= momentum) powers_.push_back(power);
    powers_.push_back(0);
  }

  [[gnu::always_inline]] double at(int index, std::int64_t time) {
    const auto last = static_cast<std::int64_t>(powers_.size()) - 1;
    const double decay = powers_[std::min(time - times_[index], last)];
    Moving& moving = weights_[index];
    moving.weight += moving.velocity * glide_ * (1 - decay);
    moving.velocity *= decay;
    times_[index] = time;
    return moving.weight;
  }

  // The weight must have been read at this time.
  void push(int index, double force, double momentum) {
    weights_[index].push(force, momentum);
    ++times_[index];
  }

 private:
  std::vector<Moving> weights_;
  std::vector<std::int64_t> times_;
  std::vector<double> powers_;
  double glide_;
};

// Pushes dense weights by force * row, and returns their product with the next row.
template <int Bytes>
FEATSEMBLE_KERNEL double push_and_multiply(Vectors& moving, const double* row, double force,
                                           double momentum, const double* next) {
  double* weights = moving[0];
  double* velocities = moving[1];
  const int length = moving.length();
  PartialSums<Bytes, kPadding> sums;
  for (int block = 0; block < length; block += kPadding) {
    FEATSEMBLE_UNROLL
    for (int part = 0; part < sums.kVectors; ++part) {
      const int i = block + part * sums.kLanes;
      Vector<double, Bytes> weight, velocity, value, next_value;
      load(weight, weights + i);
      load(velocity, velocities + i);
      load(value, row + i);
      load(next_value, next + i);
      velocity = momentum * velocity + force * value;
      weight += velocity;
      store(velocities + i, velocity);
      store(weights + i, weight);
      sums.parts[part] += weight * next_value;
    }
  }
  return sums.total();
}

// Two ways to keep one output's weights on the stored values. push() takes a step on one row and
// returns the product with the next.

class ColumnWeights {
 public:
  ColumnWeights(const RowMajor& rows, double momentum)
      : rows_(rows),
        momentum_(momentum),
        dense_(2, rows.dense().length()),
        sparse_(rows.slots(), momentum) {}

  // The processor reads ahead by itself in long rows.
  [[gnu::always_inline]] void prefetch(int row) const {
    if (dense_.length() > 8 * kPadding) return;
    for (int i = 0; i < dense_.length(); i += kPadding / 2) {
      __builtin_prefetch(rows_.dense()[row] + i);
    }
  }

  template <int Bytes>
  [[gnu::always_inline]] double push(int row, double force, int next) {
    double product =
        push_and_multiply<Bytes>(dense_, rows_.dense()[row], force, momentum_, rows_.dense()[next]);
    for (const RowMajor::Entry& entry : rows_.sparse(row)) {
      sparse_.push(entry.slot, force * entry.value, momentum_);
    }
    ++time_;
    for (const RowMajor::Entry& entry : rows_.sparse(next)) {
      product += entry.value * sparse_.at(entry.slot, time_);
    }
    return product;
  }

  void write(const Design& design, double* out) {
    for (int column = 0; column < design.columns(); ++column) {
      const int slot = rows_.column_slots()[column];
      out[column] = slot < dense_.length() ? dense_[0][slot] : sparse_.at(slot, time_);
    }
  }

 private:
  const RowMajor& rows_;
  double momentum_;
  Vectors dense_;  // weights and velocities
  LazyWeights sparse_;
  std::int64_t time_ = 0;
};

// The weights are a sum of multiples of rows.
class RowWeights {
 public:
  RowWeights(const Vectors& gram, double momentum)
      : gram_(gram), momentum_(momentum), multiples_(2, gram.count()) {}

  void prefetch(int /*row*/) const {}

  template <int Bytes>
  [[gnu::always_inline]] double push(int row, double force, int next) {
    // The kernel has no row to push by here, so the force goes in by hand.
    const double product =
        push_and_multiply<Bytes>(multiples_, gram_[next], 0, momentum_, gram_[next]);
    multiples_[0][row] += force;
    multiples_[1][row] += force;
    // Velocities would otherwise decay into subnormal numbers, which are slow.
    if (++steps_ % 32 == 0) {
      for (double& velocity : Span<double>(multiples_[1], gram_.count())) {
        velocity = std::fabs(velocity) < 1e-100 ? 0 : velocity;
      }
    }
    return product + force * gram_[next][row];
  }

  void write(const Design& design, double* out) {
    for (int column = 0; column < design.columns(); ++column) {
      out[column] = design.column(column).dot(multiples_[0]);
    }
  }

 private:
  const Vectors& gram_;
  double momentum_;
  Vectors multiples_;  // and their velocities
  unsigned steps_ = 0;
};

// With u the weights on stored values and b the bias, the weights on centred rows are u - b c.
template <class Weights>
struct Output {
  Weights weights;
  int label;
  Moving bias;
  Moving at_center;    // u . c
  double product = 0;  // u . x, for the coming row
};

// One row's turn in an epoch.
struct Visit {
  int row;
  int label;
  double shift;  // x . c
};

// The visits of an epoch are followed by so many of the next, whose rows are fetched early.
constexpr std::size_t kAhead = 12;

std::vector<Visit> plan_visits(const View& view, const Inputs& inputs) {
  const std::vector<int> order = visiting_order(view);
  std::vector<Visit> visits;
  for (std::size_t turn = 0; turn < order.size() + kAhead; ++turn) {
    const int row = order[turn % order.size()];
    visits.push_back({row, view.labels()[row], inputs.shifts[0][row]});
  }
  return visits;
}

struct Learn {
  // Turns links into forces. `signs` are 1 for the row's own class and else -1. With the odds of a
  // wrong answer at w / r, the force is rate * r w^2 / (w + r)^3.
  template <class V>
  FEATSEMBLE_KERNEL void to_forces(V& links, const V& signs, double rate) {
    constexpr double kSaturated = 200;
    V against = links * -signs;
    against = against < -kSaturated ? -kSaturated - V{} : against;
    against = against > kSaturated ? kSaturated - V{} : against;
    V wrong, right;
    exponential_fraction(against, wrong, right);
    const V total = wrong + right;
    links = (rate * signs * right) * (wrong * wrong) / (total * total * total);
  }

  template <int Bytes, class Weights>
  FEATSEMBLE_KERNEL void run(Span<Output<Weights>> outputs, Span<const Visit> visits,
                             Training training, double center_square) {
    for (const Visit& visit : visits) {
      outputs[0].weights.prefetch((&visit)[kAhead].row);
      const auto link = [&](const Output<Weights>& output) {
        return output.product +
               (output.bias.weight * (1 + center_square - visit.shift) - output.at_center.weight);
      };
      const auto sign = [&](const Output<Weights>& output) {
        return 2.0 * (visit.label == output.label) - 1;
      };
      std::array<double, kMostTogether> forces;
      for (std::size_t i = 0; i < outputs.size(); i += 2) {
        const Output<Weights>& second = outputs[std::min(i + 1, outputs.size() - 1)];
        Vector<double, 16> pair{link(outputs[i]), link(second)};
        to_forces(pair, Vector<double, 16>{sign(outputs[i]), sign(second)}, training.rate);
        store(&forces[i], pair);
      }
      const double* force = forces.data();
      for (Output<Weights>& output : outputs) {
        output.bias.push(*force, training.momentum);
        output.at_center.push(*force * visit.shift, training.momentum);
        output.product = output.weights.template push<Bytes>(visit.row, *force++, (&visit)[1].row);
      }
    }
  }
};

template <class Weights, class Source>
Vectors train(const Design& design, const Inputs& inputs, const Source& source,
              const Training& training, Progress& progress) {
  const View& view = design.view();
  constexpr std::size_t kVisitsAtOnce = 256;
  const std::vector<Visit> visits = plan_visits(view, inputs);
  const std::size_t turns = visits.size() - kAhead;
  Vectors result(view.classes() == 2 ? 1 : view.classes(), design.columns());
  // The weights of those together should stay in the fastest cache.
  const int fitting = std::clamp((1 << 11) / (1 + design.columns()), 2, kMostTogether);
  const int together = std::clamp(result.count() / 4, 1, fitting);
  parallel_blocks(result.count(), together, [&](int begin, int end) {
    std::vector<Output<Weights>> outputs;
    for (int label = begin; label < end; ++label) {
      outputs.push_back({Weights(source, training.momentum), label, {}, {}});
    }
    for (int epoch = 0; epoch < training.epochs; ++epoch) {
      for (std::size_t first = 0; first < turns; first += kVisitsAtOnce) {
        check_cancelled();
        const std::size_t last = std::min(first + kVisitsAtOnce, turns);
        dispatch<Learn>(Span<Output<Weights>>(outputs),
                        Span<const Visit>(visits).slice(first, last), training,
                        inputs.center_square);
      }
      progress.advance(1.0 * (end - begin) / result.count() / training.epochs);
    }
    for (Output<Weights>& output : outputs) {
      double* out = result[output.label];
      output.weights.write(design, out);
      for (const int column : inputs.columns) {
        out[column] -= output.bias.weight * design.column(column).center;
      }
    }
  });
  return result;
}

}  // namespace

Vectors train_perceptron(const Design& design, const Training& training, Progress& progress) {
  const Inputs inputs(design);
  // A step on the products is as long as a row of them, so they pay only on wide data.
  if (design.rows() < design.columns() && prefers_gram(design, inputs.columns)) {
    Vectors gram(design.rows(), design.rows());
    add_to_gram(design, inputs.columns, 1, gram);
    return train<RowWeights>(design, inputs, gram, training, progress);
  }
  return train<ColumnWeights>(design, inputs, RowMajor(design, inputs.columns), training, progress);
}

}  // namespace featsemble
