#pragma once

#include <vector>

#include "base/span.h"

// Class probabilities from a machine for each pair of classes. Pairs run (0, 1), (0, 2), ...,
// (1, 2), ..., and a positive decision is a vote for the first of its pair.

namespace featsemble {

// A machine's decision on a row that it did not learn from.
struct HeldOut {
  double decision;
  bool is_first;
  int weight;
};

// The positive slope that best turns decisions into log odds. It is Platt's (1999) fit without the
// offset, which would let the odds contradict the vote. The classes' sizes limit its confidence.
double calibrate(const std::vector<HeldOut>& rows, int firsts, int seconds);

// Sets numbers proportional to the probabilities. The largest is that of the class with the most
// votes, or the first such class.
void couple(Span<const double> decisions, Span<const double> slopes, Span<double> probabilities);

}  // namespace featsemble
