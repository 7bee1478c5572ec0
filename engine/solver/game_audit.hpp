#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"

// Compares the moves of a game with perfect play. A move is a mistake if it turns a win into a draw
// or loss, or a draw into a loss, and another move would have done better. These functions throw
// TableError for a missing or damaged table.
namespace tiaojia {

// Returns a message that says how to make the position's table, or "" if the table exists. Throws
// if the table is damaged.
std::string lack_of_table(const Tablebase& tables, const Position& position);

// The value of the game for the side to move. Unlike a table, this applies two draw rules. An end
// beyond the ply limit is a draw. So is a loss in which the loser can draw at once by repetition.
Value value_in_game(Game& game, const Tablebase& tables);

// The value of playing `move`, under the same rules. Both functions leave the game unchanged.
Value value_of_playing(Game& game, Move move, const Tablebase& tables);

// Values are from the mover's point of view.
struct MoveAudit {
  Side mover = Side::x;
  Value before{};         // With the best move.
  Value after{};          // With the move that was played.
  bool critical = false;  // Some legal move would have lost the value.
  // Set only for a mistake: the quickest win, or a move that holds the draw.
  std::optional<Move> better{};
  // Set if the move kept a win and another move would have won in a different number of plies.
  struct Pace {
    Move quickest;
    int plies_lost = 0;
  };
  std::optional<Pace> pace{};

  bool is_mistake() const { return better.has_value(); }
};

struct GameAudit {
  std::vector<MoveAudit> moves;  // One for each move of the game.

  // The index of the last mistake, if perfect play from there gives `result`.
  std::optional<std::size_t> deciding_move(Result result) const;
};

GameAudit audit_game(const Game& game, const Tablebase& tables);

// The result of perfect play from a position that has `value` for `side`.
Result result_of(Value value, Side side);

}  // namespace tiaojia
