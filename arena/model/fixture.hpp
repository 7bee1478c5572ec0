#pragma once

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
};

struct PlayedGame {
  Fixture fixture;
  GameRecord record;
};

}  // namespace tiaojia::arena
