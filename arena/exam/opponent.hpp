#pragma once

#include <string>

#include "arena/model/records.hpp"
#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"

// An opponent that plays from the tablebase. A reply is its moves until the player's next turn or
// the end of the game, so it is empty after a move that earns an extra turn. The functions leave
// the game unchanged, and throw TableError.
namespace tiaojia::arena {

/// Empty if every position that a game can reach has a table, and otherwise how to make one.
std::string lack_of_tables(const Variant& variant, const Tablebase& tables);

/// The best reply, which in a lost game is the longest defence. Of equal moves it takes the one
/// that comes nearest to a repetition, and then the first in alphabetical order. Scores depend on
/// this choice, so it is frozen with the suite.
std::string best_reply(Game& game, Side player, const Tablebase& tables);

/// Every reply that keeps the opponent's win or draw, in alphabetical order. In a lost game, every
/// reply does.
Words safe_replies(Game& game, Side player, const Tablebase& tables);

/// Joins two space-separated lists of moves. Either may be empty.
std::string joined_moves(std::string_view first, std::string_view then);

}  // namespace tiaojia::arena
