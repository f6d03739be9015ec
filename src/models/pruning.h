#pragma once

#include "models/tree.h"

namespace featsemble {

// C4.5's error-based pruning (Quinlan 1993). From the leaves up, a subtree gives way to a leaf, or
// to its heavier branch, unless it is expected to make fewer errors. `confidence` is above 0 and at
// most 0.5. The bag is rearranged to match, and nodes that were cut off stay behind, unreachable.
void prune(Tree& tree, Bag& bag, double confidence);

}  // namespace featsemble
