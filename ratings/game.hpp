#pragma once

#include <cstdint>

namespace tiaojia::ratings {

// Players and variants are numbered from 0.
using Index = std::uint32_t;

// All that a rating list needs to know of one game.
struct Game {
  Index first = 0;  // the player who had the first move
  Index second = 0;
  Index variant = 0;
  std::uint8_t half_points = 0;  // the first player's: 0 lost, 1 drawn, 2 won

  // Both keys compare only games of the same two players in the same variant; 0 means unknown.
  // Games with one `opening` and opposite sides form pairs, in the order given.
  std::uint64_t opening = 0;
  // Games with one `content` and the same sides and result are copies of each other.
  std::uint64_t content = 0;
};

}  // namespace tiaojia::ratings
