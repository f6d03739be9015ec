#pragma once

#include <vector>

#include "models/forest.h"

namespace featsemble {

// Measures what a tree loses when each of its features is permuted among the subjects that it left
// out. They are shuffled once, and each feature reads that order from a random start, which is a
// uniform permutation at no cost. Each thread needs its own.
//
// A permuted feature matters only from the first node on a row's path where it turns the other way,
// so only such detours are followed. Rows go down the tree together, a node at a time, which spares
// them a mispredicted branch at every step.
class Permuter {
 public:
  Permuter(const ForestPlan& plan, std::uint64_t seed);

  // The fall in accuracy for each of the tree's features, which `slots` numbers from 0 to count
  // - 1. It lasts until the next call.
  const std::vector<double>& losses(const Tree& tree, const std::vector<int>& out_of_bag,
                                    const std::vector<int>& slots, int count);

 private:
  struct Visitor {
    int row;
    int turn;      // its subject's place among those left out
    int position;  // its own among that subject's rows
  };

  // A row with another's rank for one feature.
  struct Detour {
    int row;
    int feature;
    int rank;
  };

  struct Station {
    int parent = -1;
    int begin = 0;  // in visitors_
    int end = 0;
    std::size_t first_detour = 0;  // those that start here, in detours_
    std::size_t end_detour = 0;
  };

  double seat_visitors(const std::vector<int>& out_of_bag);
  void route_visitors(const Tree& tree, const std::vector<int>& slots);
  void start_detours(const Tree& tree, int index, int start);
  void drop_later_detours(const Tree& tree, int index);
  void route_detours(const Tree& tree, const std::vector<int>& slots);
  int divide_detours(const Tree& tree, const TreeNode& node, std::size_t first);

  const ForestPlan& plan_;
  const Partition& subjects_;
  Donors donors_;
  Random random_;
  std::vector<int> lenders_;
  std::vector<int> starts_;  // by slot, in lenders_
  std::vector<double> losses_;
  std::vector<Station> stations_;  // by node
  std::vector<Visitor> visitors_;
  Buffer<Visitor> spare_visitors_;
  Buffer<int> was_right_;  // by row: 0 or 1
  Buffer<Detour> found_;
  std::vector<Detour> detours_;
  std::vector<Detour> under_way_;  // a stack, with those of the node in hand on top
  std::vector<Detour> spare_detours_;
};

}  // namespace featsemble
