#include "engine/frontend/click_game.hpp"

#include <set>

namespace tiaojia {

std::vector<Point> ClickGame::clicks_of(Move move) {
  if (move.is_pass()) return {no_point};
  if (move.spared == no_point) return {move.from, move.to};
  return {move.from, move.to, move.spared};
}

std::vector<Move> ClickGame::candidates() const {
  std::vector<Move> moves;
  for (const Move move : game_.legal_moves()) {
    const bool continues = pending_.empty() || (move.from == pending_.front() &&
                                                (pending_.size() == 1 || move.to == pending_[1]));
    if (continues) moves.push_back(move);
  }
  return moves;
}

std::vector<Point> ClickGame::next_clicks() const {
  std::set<Point> points;
  for (const Move move : candidates()) points.insert(clicks_of(move)[pending_.size()]);
  return {points.begin(), points.end()};
}

bool ClickGame::click(Point point) {
  for (const Move move : candidates()) {
    const std::vector<Point> clicks = clicks_of(move);
    if (clicks[pending_.size()] != point) continue;
    pending_.push_back(point);
    if (pending_ == clicks) {
      game_.play(move);
      pending_.clear();
    }
    return true;
  }
  return false;
}

bool ClickGame::undo() {
  if (pending_.empty()) {
    if (game_.moves().empty()) return false;
    pending_ = clicks_of(game_.moves().back());
    game_.undo();
  }
  pending_.pop_back();
  return true;
}

}  // namespace tiaojia
