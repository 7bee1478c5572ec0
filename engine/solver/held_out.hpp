#pragma once

#include "engine/solver/layout.hpp"
#include "engine/support/random.hpp"

namespace tiaojia {

// One occupancy in sixteen, with its images, is never trained on. Accuracy is measured on those,
// and exams are drawn from them, so the choice must never change.
inline bool is_held_out(const Layout& layout, const Position& position) {
  return scramble(layout.place_of(position).occupancy) % 16 == 0;
}

}  // namespace tiaojia
