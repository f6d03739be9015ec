// A support vector machine for each pair of classes, whose "slopes" turn decisions into log odds.
//
// With the linear kernel, the model is a linear rule with an output for each pair. With the radial
// one it holds "gamma", "intercepts" and the support vectors, class by class up to "class_ends":
//   "dense":   the first columns of each, padded;
//   "sparse":  the others as pairs of column and value, up to each vector's "sparse_ends";
//   "squares": their squared lengths;
//   "duals":   for each class in turn, every vector's dual in the machine against that class.

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/error.h"
#include "models/classifier.h"
#include "models/kernel.h"
#include "models/linear_rule.h"
#include "models/pairwise.h"
#include "models/svm.h"
#include "resampling/resampler.h"

namespace featsemble {

namespace {

constexpr double kTolerance = 1e-3;
// Calibration fits one number, for which rough machines and some hundreds of rows are enough.
constexpr double kLinearFoldTolerance = 0.25;
constexpr double kRadialFoldTolerance = 0.05;
constexpr int kFolds = 3;
constexpr std::size_t kEnoughHeldOut = 300;
constexpr std::size_t kLeastHeldOut = 25;
// The products of so few rows are quicker than the rows themselves, and of twice as many at a high
// cost.
constexpr std::size_t kFewRows = 500;
constexpr double kHighCost = 10;
constexpr int kMostClasses = 500;
constexpr double kMostWeights = 2.5e8;
constexpr int kMostRadialRows = 100000;
constexpr int kMostGramRows = 8000;

struct Machine {
  int first = 0;
  int second = 0;
  std::vector<int> members{};  // the rows of the first class, and then of the second
  std::vector<double> duals{};
  double intercept = 0;
  double slope = 1;
};

// Each row's fold. With a single subject, all are in one.
std::vector<int> deal_folds(const View& view, std::uint64_t seed) {
  std::vector<int> folds(view.rows(), 0);
  if (view.unit_count() == 1) return folds;
  const Resampler resampler(inner_folds(kFolds, view), view, seed);
  for (int fold = 1; fold < resampler.count(); ++fold) {
    for (const int row : resampler.left_out(resampler.draw(fold))) {
      folds[view.view_rows()[row]] = fold;
    }
  }
  return folds;
}

// Are the products of all rows worth computing at once, in tiles?
bool wants_gram(const Design& design, Span<const int> columns, bool is_radial) {
  if (prefers_gram(design, columns)) return true;
  return is_radial && design.rows() <= kMostGramRows && design.columns() > Points::kMostPacked;
}

// What all the machines learn from.
class Trainer {
 public:
  Trainer(const Design& design, Span<const int> columns, double cost, double gamma,
          std::uint64_t seed)
      : view_(design.view()),
        rows_(design, columns, prefers_filling_in(design, columns)),
        cost_(cost),
        gamma_(gamma),
        folds_(deal_folds(view_, seed)),
        class_rows_(view_.classes()) {
    for (int row = 0; row < view_.rows(); ++row) class_rows_[view_.labels()[row]].push_back(row);
    if (!wants_gram(design, columns, gamma > 0)) return;
    gram_ = Vectors(view_.rows(), view_.rows());
    add_to_gram(design, columns, 1, gram_);
  }

  const RowMajor& rows() const { return rows_; }

  std::vector<Machine> train_all() const {
    std::vector<Machine> machines;
    for (int first = 0; first < view_.classes(); ++first) {
      for (int second = first + 1; second < view_.classes(); ++second) {
        machines.push_back({first, second});
      }
    }
    parallel_for(machines.size(), [&](std::size_t pair) { train(machines[pair]); });
    return machines;
  }

  // Of a linear machine, by slot.
  Vectors weights(Span<const int> members, const std::vector<double>& duals) const {
    Vectors weights(1, rows_.slots());
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (duals[i] != 0) rows_.add_to(members[i], weights[0], duals[i]);
    }
    return weights;
  }

 private:
  void train(Machine& machine) const {
    std::vector<int>& members = machine.members = class_rows_[machine.first];
    const std::vector<int>& others = class_rows_[machine.second];
    members.insert(members.end(), others.begin(), others.end());
    std::optional<KernelRows> kernel;
    const bool is_few = members.size() <= kFewRows * (cost_ < kHighCost ? 1 : 2);
    if (gamma_ > 0 || gram_.count() > 0 || is_few) kernel.emplace(rows_, gram_, members, gamma_);
    const auto do_part = [&](std::size_t part) {
      if (part == 1) {
        machine.slope =
            calibrate(cross_validate(machine, kernel), view_.class_weights()[machine.first],
                      view_.class_weights()[machine.second]);
        return;
      }
      const Svm svm = solve(machine, kernel, -1);
      machine.duals = svm.duals();
      machine.intercept = svm.intercept();
    };
    // Kernel rows serve one thread at a time.
    parallel_blocks(2, kernel ? 2 : 1, [&](int begin, int end) {
      for (int part = begin; part < end; ++part) do_part(part);
    });
  }

  // Learns from the members outside a fold, or from all for the fold -1.
  Svm solve(const Machine& machine, std::optional<KernelRows>& kernel, int fold) const {
    std::vector<double> signs;
    std::vector<double> costs;
    for (const int row : machine.members) {
      signs.push_back(view_.labels()[row] == machine.first ? 1 : -1);
      costs.push_back(folds_[row] == fold ? 0 : cost_ * view_.weights()[row]);
    }
    Svm svm(std::move(signs), std::move(costs));
    const double rough = gamma_ > 0 ? kRadialFoldTolerance : kLinearFoldTolerance;
    const double tolerance = fold < 0 ? kTolerance : rough;
    if (kernel) {
      svm.fit(*kernel, tolerance);
    } else {
      svm.fit(rows_, machine.members, tolerance);
    }
    return svm;
  }

  bool can_hold_out(const Machine& machine, int fold) const {
    const auto is_held = [&](int row) { return folds_[row] == fold; };
    const auto is_lost = [&](int label) {
      return std::all_of(class_rows_[label].begin(), class_rows_[label].end(), is_held);
    };
    return !is_lost(machine.first) && !is_lost(machine.second) &&
           std::any_of(machine.members.begin(), machine.members.end(), is_held);
  }

  std::vector<HeldOut> cross_validate(const Machine& machine,
                                      std::optional<KernelRows>& kernel) const {
    const std::vector<int>& members = machine.members;
    // A class's probability draws on all its pairs.
    const std::size_t enough = std::max(kEnoughHeldOut / (view_.classes() - 1), kLeastHeldOut);
    std::vector<HeldOut> held_out;
    for (int fold = 0; fold < kFolds && held_out.size() < enough; ++fold) {
      if (!can_hold_out(machine, fold)) continue;
      const Svm svm = solve(machine, kernel, fold);
      const Vectors sums = kernel ? combine(*kernel, svm.duals()) : weights(members, svm.duals());
      for (std::size_t i = 0; i < members.size(); ++i) {
        const int row = members[i];
        if (folds_[row] != fold) continue;
        const double value = kernel ? sums[0][i] : rows_.dot(row, sums[0]);
        held_out.push_back(
            {value + svm.intercept(), view_.labels()[row] == machine.first, view_.weights()[row]});
      }
    }
    return held_out;
  }

  static Vectors combine(KernelRows& kernel, const std::vector<double>& duals) {
    Vectors sums(1, kernel.count());
    for (int i = 0; i < kernel.count(); ++i) {
      if (duals[i] != 0) add_multiple(sums[0], duals[i], kernel.row(i), sums.length());
    }
    return sums;
  }

  const View& view_;
  RowMajor rows_;
  Vectors gram_;
  double cost_;
  double gamma_;
  std::vector<int> folds_;
  std::vector<std::vector<int>> class_rows_;
};

void check_size(const Design& design, bool is_radial) {
  const double classes = design.view().classes();
  if (classes > kMostClasses) {
    throw InputError("`clf_svm()` takes at most 500 classes. Use `clf_lda()` or `clf_logistic()`.");
  }
  if (is_radial && design.rows() > kMostRadialRows) {
    throw InputError(
        "`clf_svm()` takes at most 100,000 rows with the radial kernel. Use the linear kernel or "
        "`clf_forest()`.");
  }
  if (!is_radial && classes * (classes - 1) / 2 * design.columns() > kMostWeights) {
    throw InputError(
        "`clf_svm()` stores at most 250 million weights, one for each column and pair of classes. "
        "Select fewer features first.");
  }
}

void save_weights(const Trainer& trainer, const std::vector<Machine>& machines, Model& model) {
  const std::vector<int>& slots = trainer.rows().column_slots();
  std::vector<double>& saved = model["weights"];
  saved.resize(machines.size() * slots.size());
  parallel_for(machines.size(), [&](std::size_t pair) {
    const Vectors weights = trainer.weights(machines[pair].members, machines[pair].duals);
    double* out = saved.data() + pair * slots.size();
    for (const int slot : slots) *out++ = weights[0][slot];
  });
}

// The rows with a dual in any machine, class by class.
std::vector<int> find_supports(const View& view, const std::vector<Machine>& machines) {
  std::vector<bool> is_support(view.rows(), false);
  for (const Machine& machine : machines) {
    for (std::size_t i = 0; i < machine.members.size(); ++i) {
      if (machine.duals[i] != 0) is_support[machine.members[i]] = true;
    }
  }
  std::vector<int> supports;
  for (int row = 0; row < view.rows(); ++row) {
    if (is_support[row]) supports.push_back(row);
  }
  std::stable_sort(supports.begin(), supports.end(),
                   [&](int a, int b) { return view.labels()[a] < view.labels()[b]; });
  return supports;
}

void save_duals(const View& view, const std::vector<Machine>& machines,
                const std::vector<int>& supports, Model& model) {
  std::vector<int> places(view.rows());
  std::vector<double>& ends = model["class_ends"] = std::vector<double>(view.classes(), 0);
  for (int place = 0; place < static_cast<int>(supports.size()); ++place) {
    places[supports[place]] = place;
    ++ends[view.labels()[supports[place]]];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<double>& duals = model["duals"];
  duals.resize(supports.size() * view.classes(), 0);
  for (const Machine& machine : machines) {
    for (std::size_t i = 0; i < machine.members.size(); ++i) {
      const int row = machine.members[i];
      const int rival = machine.first + machine.second - view.labels()[row];
      if (machine.duals[i] != 0) duals[rival * supports.size() + places[row]] = machine.duals[i];
    }
  }
}

// Saved columns have no padding between the dense and the sparse, as slots do.
void save_supports(const RowMajor& rows, const std::vector<int>& supports, Model& model) {
  const int length = rows.dense().length();
  const int padding = rows.slots() - static_cast<int>(rows.column_slots().size());
  std::vector<double>& dense = model["dense"];
  std::vector<double>& sparse = model["sparse"];
  std::vector<double>& ends = model["sparse_ends"];
  std::vector<double>& squares = model["squares"];
  dense.reserve(supports.size() * length);
  for (const int row : supports) {
    dense.insert(dense.end(), rows.dense()[row], rows.dense()[row] + length);
    for (const auto& [slot, value] : rows.sparse(row)) {
      sparse.insert(sparse.end(), {1.0 * (slot - padding), value});
    }
    ends.push_back(static_cast<double>(sparse.size()) / 2);
    squares.push_back(rows.square(row));
  }
}

int dense_length(const Model& model) {
  const std::size_t supports = std::max<std::size_t>(model.at("sparse_ends").size(), 1);
  return static_cast<int>(model.at("dense").size() / supports);
}

// Those beyond the support vectors' dense parts are listed. Their usual value is zero.
SavedColumns radial_columns(const Model& model) {
  const int length = dense_length(model);
  std::vector<int> listed(std::max(count_columns(model) - length, 0));
  std::iota(listed.begin(), listed.end(), length);
  return {model, std::move(listed)};
}

// The points refer to the model.
Points load_supports(const Model& model) {
  std::vector<RowMajor::Entry> entries;
  const std::vector<double>& sparse = model.at("sparse");
  const std::vector<double>& ends = model.at("sparse_ends");
  for (std::size_t i = 0; i < sparse.size(); i += 2) {
    entries.push_back({static_cast<int>(sparse[i]), sparse[i + 1]});
  }
  const std::vector<double>& dense = model.at("dense");
  const std::vector<double>& squares = model.at("squares");
  const int length = dense_length(model);
  std::vector<Point> points;
  for (std::size_t i = 0, begin = 0; i < ends.size(); ++i) {
    const auto end = static_cast<std::size_t>(ends[i]);
    points.push_back(
        {dense.data() + i * length, {entries.data() + begin, end - begin}, squares[i]});
    begin = end;
  }
  return {points, length};
}

// Each pair's decision, from a case's kernel values with the support vectors.
std::vector<double> decide_pairs(const Model& model, const double* kernel) {
  const std::vector<double>& ends = model.at("class_ends");
  const double* duals = model.at("duals").data();
  const auto side = [&](std::size_t own, std::size_t rival) {
    const auto begin = static_cast<int>(own == 0 ? 0 : ends[own - 1]);
    const int count = static_cast<int>(ends[own]) - begin;
    const double* dual = duals + rival * static_cast<std::size_t>(ends.back()) + begin;
    const int whole = count / kPadding * kPadding;
    return std::inner_product(dual + whole, dual + count, kernel + begin + whole,
                              dot(dual, kernel + begin, whole));
  };
  std::vector<double> decisions = model.at("intercepts");
  for (std::size_t first = 0, pair = 0; first < ends.size(); ++first) {
    for (std::size_t second = first + 1; second < ends.size(); ++second) {
      decisions[pair++] += side(first, second) + side(second, first);
    }
  }
  return decisions;
}

void for_radial_outputs(const Model& model, const Cases& cases, const OutputVisitor& visit) {
  const Points points = load_supports(model);
  const SavedColumns columns = radial_columns(model);
  const double gamma = model.at("gamma")[0];
  const int length = dense_length(model);
  const auto visit_cases = [&](std::size_t first, Span<const SavedColumns::Case> some) {
    Vectors kernel(static_cast<int>(some.size()), points.count());
    std::vector<const double*> rows;
    for (const SavedColumns::Case& own : some) rows.push_back(own.dense);
    points.add_products(rows, kernel[0]);
    for (std::size_t i = 0; i < some.size(); ++i) {
      double square = dot(rows[i], rows[i], length);
      // The first sparse columns lie where the dense ones are padded.
      for (int column = std::max(length - kPadding, 0); column < length; ++column) {
        if (rows[i][column] != 0) points.add_products({column, rows[i][column]}, kernel[i]);
      }
      for (const auto [slot, value] : some[i].listed) {
        points.add_products({length + slot, value}, kernel[i]);
        square += value * value;
      }
      points.to_radial(gamma, square, kernel[i]);
      const std::vector<double> decisions = decide_pairs(model, kernel[i]);
      visit(first + i, decisions);
    }
  };
  columns.for_cases(cases, (64.0 + length) * points.count(), points.count(), visit_cases);
}

double choose_gamma(const Design& design, const Spec& spec) {
  if (spec.has("gamma")) return spec.number("gamma");
  return 1 / std::max(static_cast<double>(design.candidates().size()), 1.0);
}

}  // namespace

Model fit_svm(Lesson lesson) {
  const View& view = lesson.view;
  const bool is_radial = lesson.spec.text("kernel") == "rbf";
  const Design design(view, Design::Spread::kNumericDeviation);
  check_size(design, is_radial);
  std::vector<int> columns = every_column(design);
  std::stable_partition(columns.begin(), columns.end(),
                        [&](int column) { return design.column(column).dense(); });
  const double gamma = is_radial ? choose_gamma(design, lesson.spec) : 0;
  const Trainer trainer(design, columns, lesson.spec.number("cost"), gamma, lesson.random.bits());
  const std::vector<Machine> machines = trainer.train_all();

  Model model;
  (is_radial ? save_columns : save_linear_columns)(design, columns, Origin::kStored, model);
  for (const Machine& machine : machines) {
    model["intercepts"].push_back(machine.intercept);
    model["slopes"].push_back(machine.slope);
  }
  if (is_radial) {
    const std::vector<int> supports = find_supports(view, machines);
    model["gamma"] = {gamma};
    save_duals(view, machines, supports, model);
    save_supports(trainer.rows(), supports, model);
  } else {
    save_weights(trainer, machines, model);
  }
  return model;
}

void mark_svm_features(const Model& model, Span<Reading> readings) {
  if (model.count("gamma") == 0) return mark_linear_features(model, readings);
  radial_columns(model).mark_features(readings);
}

void predict_svm(const Model& model, const Cases& cases, int classes, double* probabilities) {
  const std::vector<double>& slopes = model.at("slopes");
  const auto for_outputs = model.count("gamma") > 0 ? for_radial_outputs : for_linear_outputs;
  for_outputs(model, cases, [&](std::size_t row, Span<const double> decisions) {
    couple(decisions, slopes, Span<double>(probabilities + row * classes, classes));
  });
}

}  // namespace featsemble
