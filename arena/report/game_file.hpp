#pragma once

#include <cstdint>
#include <functional>
#include <ostream>

#include "arena/report/game_rows.hpp"
#include "arena/report/line_reader.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

enum class GameFormat { pgn, csv, jsonl };

/// Returns the number of games written. Throws if the stream fails.
std::int64_t export_games(Store& store, const GameFilter& filter, GameFormat format,
                          std::ostream& out);

/// Reads any of the formats, which it tells by the contents. A game that no database of ours has
/// held is numbered by its place in the file.
void read_game_file(LineReader& lines,
                    const std::function<void(ParsedGame&, std::int64_t line)>& visit);

}  // namespace tiaojia::arena
