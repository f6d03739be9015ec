#pragma once

#include "models/vectors.h"

namespace featsemble {

// Replaces the lower triangle of a symmetric matrix by L, where L L' is the matrix. Gives up, and
// returns false, at a squared pivot below `least`.
bool factorise(Vectors& matrix, double least);

// Replaces each of `vectors` by the x for which L L' x is that vector.
void solve_factorised(const Vectors& factor, Vectors& vectors);

}  // namespace featsemble
