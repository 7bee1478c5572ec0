#pragma once

#include <array>
#include <cstdint>

#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// One scheduled game. Players and variants are places in the event's lists, from 0.
struct Fixture {
  std::int64_t number = 0;   ///< From 1.
  std::int64_t pair = 0;     ///< From 1.
  std::int64_t round = 0;    ///< From 1.
  std::int64_t opening = 0;  ///< From 0; the same for every pairing.
  int variant = 0;
  int p1 = 0;
  int p2 = 0;
  std::array<NamedValues, 2> options{};  ///< For this game alone: player 1's, and player 2's.
};

/// Two players' games in one round of a drawn event: -games of them in each variant.
struct Meeting {
  static constexpr int bye = -1;

  int round = 0;  ///< From 0.
  int board = 0;  ///< Its place in the round.
  int leg = 0;    ///< From 1 for a play-off.
  int first = 0;  ///< Moves first in the first game.
  int second = bye;
  bool superseded = false;  ///< By the same meeting with a resubmission.
};

struct PlayedGame {
  Fixture fixture;
  GameRecord record;
};

}  // namespace tiaojia::arena
