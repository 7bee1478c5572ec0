#pragma once

#include <cstdint>
#include <functional>

#include "arena/formats/game_rows.hpp"
#include "arena/formats/line_reader.hpp"

namespace tiaojia::arena {

/// Reads any of the formats, which it tells by the contents. A game that no database of ours has
/// held is numbered by its place in the file.
void read_game_file(LineReader& lines,
                    const std::function<void(ParsedGame&, std::int64_t line)>& visit);

}  // namespace tiaojia::arena
