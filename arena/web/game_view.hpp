#pragma once

#include "arena/model/records.hpp"
#include "arena/web/page_json.hpp"
#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"

// A game as the page needs it: worked out so far that the page only draws.
namespace tiaojia::arena {

PageJson variant_view(const Definition& variant);

/// One frame for each position, the first included, with the move that led to it.
PageJson frames_of(const Game& game);

/// The legal moves, each with what it would take and, with a table, its true value.
PageJson choices_of(Game game, const Tablebase& tables);

/// These two do nothing without a table. The audit gives every frame its value, each mistake the
/// move that was better, and marks the one that lost the game.
void add_last_value(PageJson& frames, Game game, const Tablebase& tables);
void add_audit(PageJson& frames, const Game& game, GameResult result, const Tablebase& tables);

/// Adds what an engine said of its move.
void add_move_stats(PageJson& object, const MoveStats& stats);

}  // namespace tiaojia::arena
