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

/// The legal moves, each with what it would take and, with a table, its true value. One that
/// leads back to an earlier position says so.
PageJson choices_of(Game game, const Tablebase& tables);

/// As many of the moves, one after another, as are legal.
PageJson line_view(Game game, const std::vector<std::string>& moves);

/// These two do nothing without a table. The audit gives every frame its value, each mistake the
/// move that was better, and marks the one that lost the game: without a `result`, the one after
/// which it stays lost.
void add_last_value(PageJson& frames, Game game, const Tablebase& tables);
void add_audit(PageJson& frames, const Game& game, std::optional<GameResult> result,
               const Tablebase& tables);

/// Adds what an engine said of its move.
void add_move_stats(PageJson& object, const MoveStats& stats);

}  // namespace tiaojia::arena
