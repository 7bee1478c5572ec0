#pragma once

#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia {

// A game entered one point at a time, as a Go program's clicks are: a move is its origin, its
// destination and perhaps the spared piece. A pass is the single click no_point.
class ClickGame {
 public:
  explicit ClickGame(Game& game) : game_(game) {}

  static std::vector<Point> clicks_of(Move move);

  // Of the move that is not complete yet.
  const std::vector<Point>& pending() const { return pending_; }
  // The legal moves that begin with the pending clicks.
  std::vector<Move> candidates() const;
  // In rising order; empty only once the game is over.
  std::vector<Point> next_clicks() const;

  // These return false, and change nothing, if the click or the step back is not possible.
  bool click(Point point);
  bool undo();
  void drop_pending() { pending_.clear(); }

 private:
  Game& game_;
  std::vector<Point> pending_;
};

}  // namespace tiaojia
