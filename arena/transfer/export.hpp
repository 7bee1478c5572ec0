#pragma once

#include <cstdint>

#include "arena/base/output_file.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

enum class GameFormat { pgn, csv, jsonl };

/// Returns the number of games written.
std::int64_t export_games(Store& store, const GameFilter& filter, GameFormat format,
                          bool with_private, const TextSink& write);

}  // namespace tiaojia::arena
