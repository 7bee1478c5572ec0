#pragma once

#include "engine/solver/tablebase.hpp"

namespace tiaojia::trainer {

// Prints drawn or won positions that are held out of training, as "FEN; value; moves that keep it".
// They come from random play and have three pieces or more a side; with `lone`, they are wins of
// scattered pieces against a single one.
void print_labelled_positions(const Variant& variant, const Tablebase& tables, int wanted,
                              bool lone);

}  // namespace tiaojia::trainer
