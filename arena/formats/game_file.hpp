#pragma once

#include <cstdint>
#include <functional>

#include "arena/formats/game_rows.hpp"
#include "arena/formats/line_reader.hpp"

namespace tiaojia::arena {

/// Reads any supported format, detected from the contents. Games from other programs are numbered
/// by their position in the file.
void read_game_file(LineReader& lines,
                    const std::function<void(ParsedGame&, std::int64_t line)>& visit);

}  // namespace tiaojia::arena
