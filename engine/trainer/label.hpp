#pragma once

#include "engine/solver/tablebase.hpp"

namespace tiaojia::trainer {

// Without a choice, drawn or won positions from random play, with three pieces or more a side.
struct LabelRequest {
  int count = 2000;
  bool lone = false;  // wins of scattered pieces against a single one
  // Wins of scattered pieces against as many, in from so many plies to so many.
  std::optional<std::pair<int, int>> even;
};

// Prints positions that are held out of training, as "FEN; value; moves that keep it".
void print_labelled_positions(const Variant& variant, const Tablebase& tables,
                              const LabelRequest& request);

}  // namespace tiaojia::trainer
