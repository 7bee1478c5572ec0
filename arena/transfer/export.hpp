#pragma once

#include <cstdint>
#include <ostream>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

enum class GameFormat { pgn, csv, jsonl };

/// Returns the number of games written. Throws if the stream fails.
std::int64_t export_games(Store& store, const GameFilter& filter, GameFormat format,
                          std::ostream& out);

}  // namespace tiaojia::arena
