#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arena/model/records.hpp"

// A game's statistics are one JSON array, so that SQL can read them with json_each: for each move
// [microseconds, depth, nodes, score, mate, clock ms], with null for what is not known and
// without the nulls at the end.
namespace tiaojia::arena {

std::string encode_move_stats(const std::vector<MoveStats>& stats);

/// Ignores columns that a later release may add.
std::vector<MoveStats> decode_move_stats(std::string_view text);

}  // namespace tiaojia::arena
