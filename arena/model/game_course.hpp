#pragma once

#include "arena/model/records.hpp"

// What a stored game's moves imply. `definition` is its variant's, and may be empty.
namespace tiaojia::arena {

/// For each move, 1 or 2. The turns of a game that cannot be replayed are taken to alternate.
std::vector<int> movers_of(const GameRecord& game, const std::string& definition);

/// A FEN; nothing if the game cannot be replayed.
std::optional<std::string> final_position_of(const GameRecord& game, const std::string& definition);

}  // namespace tiaojia::arena
