#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/moves.hpp"
#include "engine/rules/position_history.hpp"

namespace tiaojia {

enum class Result { none, p1win, p2win, draw };
enum class Ending { none, captured, blocked, repetition, ply_limit };

// As the protocol and the database write them: "p1win", "ply-limit".
std::string_view to_text(Result result);
std::string_view to_text(Ending ending);

constexpr Result win_for(Side side) { return side == Side::x ? Result::p1win : Result::p2win; }

struct Outcome {
  Result result = Result::none;
  Ending ending = Ending::none;
};

// A position with its history, which is what the two draw rules need.
class Game {
 public:
  explicit Game(const VariantPtr& variant) : Game(variant, variant->start) {}
  Game(VariantPtr variant, const Position& first);

  const Variant& variant() const { return *variant_; }
  const VariantPtr& shared_variant() const { return variant_; }
  Position position() const { return positions().back(); }
  // From the game's first position to the current one: one more than there are moves.
  const std::vector<Position>& positions() const { return history_.positions(); }
  const PositionHistory& history() const { return history_; }
  const std::vector<Move>& moves() const { return moves_; }
  std::string fen() const;

  Outcome outcome() const { return outcome_; }
  bool over() const { return outcome_.result != Result::none; }
  // Empty once the game is over.
  MoveList legal_moves() const;

  // Throws RulesError unless the text is a legal move.
  Move parse_move(std::string_view text) const;
  void play(std::string_view text) { play(parse_move(text)); }
  // The move must be legal.
  void play(Move move);
  // There must be a move to take back.
  void undo();

 private:
  Outcome judge() const;

  VariantPtr variant_;
  PositionHistory history_;
  std::vector<Move> moves_;
  Outcome outcome_;
};

}  // namespace tiaojia
