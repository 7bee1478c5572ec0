#pragma once

#include "engine/solver/tablebase.hpp"

namespace tiaojia::trainer {

// By default, selects drawn or won positions from random play, with at least three pieces a side.
struct LabelRequest {
  int count = 2000;
  bool lone = false;  // wins for randomly placed pieces against a single piece
  // Wins between equal numbers of randomly placed pieces: the minimum and maximum plies to win.
  std::optional<std::pair<int, int>> even;
};

// Prints positions that are held out of training, as "FEN; value; moves that keep it".
void print_labelled_positions(const Variant& variant, const Tablebase& tables,
                              const LabelRequest& request);

}  // namespace tiaojia::trainer
