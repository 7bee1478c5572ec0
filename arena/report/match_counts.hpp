#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// The stored games of two players, as an SPRT counts them.
struct MatchCounts {
  std::string player;  ///< The first of the first event; the counts are from its side.
  std::string opponent;
  /// Five for whole pairs or, if there is not one, three for games.
  std::vector<std::uint64_t> counts;
};

/// Of an event with a verdict, only the pairs that it rests on count. Throws unless every event
/// has the same two players.
MatchCounts count_match(Store& store, const std::vector<EventRecord>& events);

}  // namespace tiaojia::arena
