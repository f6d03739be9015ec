#pragma once

#include "base/span.h"
#include "models/kernel.h"

namespace featsemble {

// Solves the problem of Svm by sequential minimal optimisation: two duals at a time, chosen as by
// Fan, Chen and Lin (2005). It sets `duals` so that no margin is further than `tolerance` from what
// the optimum asks of it, and returns the intercept. It takes at most 2^20 rows.
double optimise_pairs(KernelRows& kernel, Span<const double> signs, Span<const double> costs,
                      double tolerance, Span<double> duals);

}  // namespace featsemble
