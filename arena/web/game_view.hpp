#pragma once

#include "arena/store/records.hpp"
#include "arena/web/page_json.hpp"
#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"

// A game as the page needs it: worked out so far that the page only draws.
namespace tiaojia::arena {

PageJson variant_view(const Definition& variant);

/// One frame for each position, the first included, with the move that led to it.
PageJson frames_of(const Game& game, const Tablebase& tables);

/// The legal moves, each with what it would take and its true value.
PageJson choices_of(const Game& game, const Tablebase& tables);

/// Marks each frame whose move made its side's true result worse, with the best move instead. Of
/// a game that was lost, the loser's last such move is also marked as decisive.
void mark_errors(PageJson& frames, const Game& game, GameResult result, const Tablebase& tables);

/// Adds what an engine said of its move.
void add_move_stats(PageJson& object, const MoveStats& stats);

}  // namespace tiaojia::arena
