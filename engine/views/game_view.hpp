#pragma once

#include <string>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"
#include "engine/views/page_json.hpp"

// A game as the page needs it: worked out so far that the page only draws.
namespace tiaojia {

PageJson variant_view(const Definition& variant);
// For each point x, o or a dot.
std::string stones_of(const Board& board, const Position& position);
PageJson move_view(const Variant& variant, const Position& position, Move move);
PageJson value_view(Value value);

// One frame for each position, the first included, with the move that led to it.
PageJson frames_of(const Game& game);

// The legal moves, each with what it would take and, with a table, its true value. One that
// leads back to an earlier position says so.
PageJson choices_of(Game game, const Tablebase& tables);

// As many of the moves, one after another, as are legal.
PageJson line_view(Game game, const std::vector<std::string>& moves);

// These two do nothing without a table. The audit gives every frame its value, each mistake the
// move that was better, and marks the one that lost the game: with Result::none, the one after
// which it stays lost.
void add_last_value(PageJson& frames, Game game, const Tablebase& tables);
void add_audit(PageJson& frames, const Game& game, Result result, const Tablebase& tables);

}  // namespace tiaojia
