#pragma once

#include <string>
#include <string_view>

#include "arena/model/records.hpp"

// A move's statistics as a PGN comment: "+0.12/7 0.013250s n=1234 [%clk 0:00:01.985]". It starts as
// those of cutechess-cli and fastchess do, and their comments are read too, as are OpenBench's.
namespace tiaojia::arena {

std::string move_comment(const MoveStats& stats);

/// Ignores unknown words.
MoveStats parse_move_comment(std::string_view comment);

}  // namespace tiaojia::arena
