#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"

// Moves held against perfect play. All of this throws TableError for a missing or damaged table.
namespace tiaojia {

// Empty if the position has a table, and otherwise how to make one. A damaged one throws.
std::string lack_of_table(const Tablebase& tables, const Position& position);

// What the game is worth to the side to move. Unlike a table, this knows that an end past the
// ply limit is a draw, and so is a position from which the loser can repeat at once.
Value value_in_game(Game& game, const Tablebase& tables);

// The same for one of its moves. Both leave the game as it was.
Value value_of_playing(Game& game, Move move, const Tablebase& tables);

// Values are the mover's.
struct MoveAudit {
  Side mover = Side::x;
  Value before{};         // With the best move.
  Value after{};          // With the move that was played.
  bool critical = false;  // Some legal move would have lost the value.
  // Only if the played move did: the quickest win, or a move that holds the draw.
  std::optional<Move> better{};
  // For a move that kept a win, where another would have kept it too, but at another pace.
  struct Pace {
    Move quickest;
    int plies_lost = 0;
  };
  std::optional<Pace> pace{};

  bool is_mistake() const { return better.has_value(); }
};

struct GameAudit {
  std::vector<MoveAudit> moves;  // One for each of the game's.

  // The last mistake, if the game then went as it had to and ended with `result`.
  std::optional<std::size_t> deciding_move(Result result) const;
};

GameAudit audit_game(const Game& game, const Tablebase& tables);

// The end of a game that has that value for that side.
Result result_of(Value value, Side side);

}  // namespace tiaojia
