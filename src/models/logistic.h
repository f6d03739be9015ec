#pragma once

#include <vector>

#include "models/design.h"
#include "models/screen.h"
#include "models/softmax.h"
#include "models/vectors.h"

namespace featsemble {

// lasso * |coefficient| + ridge * coefficient^2 / 2
struct Penalty {
  double lasso = 0;
  double ridge = 0;
};

// Logistic and multinomial regression with the elastic net penalty, after Friedman, Hastie and
// Tibshirani (2010): a Newton step for one class at a time, found by coordinate descent.
//
// Each class has an output, but two classes have one between them, which is the log odds of class
// 0. The design needs two classes or more, and Spread::kDeviation. Intercepts and the view's
// `always` features have no penalty.
class Logistic {
 public:
  struct Term {
    int column = 0;
    bool penalised = true;
    double coefficient = 0;
    double earlier = 0;  // at the penalty before
  };

  // A column without a term has the coefficient 0.
  struct Output {
    double intercept = 0;
    double earlier_intercept = 0;
    std::vector<Term> terms;  // by ascending column
  };

  // Fits all that has no penalty.
  explicit Logistic(const Design& design);

  // Fits until no slope is further than `tolerance` from its optimum. It starts from the last fit,
  // and is quickest for penalties that fall by a steady ratio.
  void fit(Penalty penalty, double tolerance);

  const std::vector<Output>& outputs() const { return outputs_; }
  // For each output and row, its share of the weight times (observed - fitted).
  const Vectors& residuals() const { return residuals_; }
  // After fit(), the slopes that are near the lasso penalty or above it.
  const std::vector<Slope>& steep() const { return steep_; }
  double loss() const { return loss_; }
  // Slopes below this may be zero. It is tiny unless the unpenalised features are nearly collinear
  // or separate the classes, and no later fit tries to do better.
  double resolution() const { return resolution_; }

 private:
  // A term within one Newton step. Its column is centred under the curvatures, which frees its
  // coefficient from the intercept.
  struct Coordinate {
    double total = 0;  // of curvature * stored value
    double curvature = 0;
    double target = 0;
    double error = 0;  // that its last visit corrected
  };

  Penalty penalty_of(const Term& term) const { return term.penalised ? penalty_ : Penalty{}; }
  bool admit(double least);
  void follow_trend();
  double converge(double tolerance);
  double newton_step(int label, double tolerance);
  double descend(const Output& output, double total_curvature, double& total_residual,
                 double least);
  bool changes_signs(const Output& output) const;
  void take_step(int label, double link_change);
  void recentre();
  double safe_share(int label, const double* change) const;

  std::vector<double> point() const;
  void move_to(const std::vector<double>& point);
  void move_if_better(const std::vector<double>& point);
  double objective() const;

  const Design& design_;
  Softmax softmax_;
  Screen screen_;
  std::vector<Output> outputs_;
  Vectors residuals_;
  Vectors curvatures_;
  Vectors link_changes_;
  std::vector<Coordinate> coordinates_;
  std::vector<Slope> steep_;
  Penalty penalty_;
  double loss_ = 0;
  double resolution_ = 0;
};

}  // namespace featsemble
