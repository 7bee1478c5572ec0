#pragma once

#include "engine/rules/bitboard.hpp"

namespace tiaojia {

// How much of a pattern's line must be empty for it to capture.
enum class Clear { none, ends, line };

// The rule switches of a variant file; docs/variants.md explains each.
struct Switches {
  bool slide = true;
  bool flank = true;
  bool carry = true;
  bool push = false;
  bool convert = true;
  Clear clear = Clear::none;
  bool chain = false;
  bool carry_last_two = true;
  bool spare_last = false;
  bool extra_turn = false;
  bool first_move_block = true;
  Bitboard traps = 0;
  Bitboard leap_from = 0;
  Bitboard leap_line = 0;
  Bitboard guarded = 0;
  int ply_limit = 600;

  bool captures() const { return flank || carry || push; }
};

}  // namespace tiaojia
