#pragma once

#include "engine/solver/layout.hpp"
#include "engine/support/random.hpp"

namespace tiaojia {

// One occupancy in sixteen is held out of training, together with its symmetrical images. Accuracy
// tests and exams use these positions, so the selection must never change.
inline bool is_held_out(const Layout& layout, const Position& position) {
  return scramble(layout.place_of(position).occupancy) % 16 == 0;
}

}  // namespace tiaojia
