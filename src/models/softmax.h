#pragma once

#include "models/design.h"
#include "models/vectors.h"

namespace featsemble {

// The multinomial loss on a design's rows, the mean of -log P(own class), as a function of each
// class's linear predictor, or link.
class Softmax {
 public:
  explicit Softmax(const Design& design);

  // To set the links, write those of every class and then call refresh(). It may shift all of a
  // row's links alike.
  double* links(int label) { return links_[label]; }
  void refresh();

  // Adds share * change to the links of one class. Rounding errors build up until resum().
  void move(int label, const double* change, double share);
  void resum();

  double loss() const;
  // What move() would add to the loss.
  double loss_change(int label, const double* change, double share) const;
  // Sets minus the first derivative, and the second, by each link of one class.
  void differentiate(int label, double* residuals, double* curvatures) const;

 private:
  const Design& design_;
  Vectors labels_;
  Vectors links_;
  Vectors odds_;    // exp(link)
  Vectors totals_;  // of the odds, over classes
};

}  // namespace featsemble
