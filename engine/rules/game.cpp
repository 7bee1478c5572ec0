#include "engine/rules/game.hpp"

#include <fmt/format.h>

#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {

std::string_view to_text(Result result) {
  constexpr std::array<std::string_view, 4> names{"none", "p1win", "p2win", "draw"};
  return names[static_cast<int>(result)];
}

std::string_view to_text(Ending ending) {
  constexpr std::array<std::string_view, 5> names{"none", "captured", "blocked", "repetition",
                                                  "ply-limit"};
  return names[static_cast<int>(ending)];
}

Game::Game(VariantPtr variant, const Position& first)
    : variant_(std::move(variant)), history_(first), outcome_(judge()) {}

std::string Game::fen() const { return to_fen(variant_->board, position()); }

MoveList Game::legal_moves() const {
  return over() ? MoveList() : tiaojia::legal_moves(*variant_, position());
}

Move Game::parse_move(std::string_view text) const {
  if (over()) {
    throw RulesError(fmt::format("illegal move {}: the game is over ({})", excerpt(text),
                                 to_text(outcome_.ending)));
  }
  return tiaojia::parse_move(*variant_, position(), text);
}

void Game::play(Move move) {
  assert(!over() && is_legal(*variant_, position(), move));
  history_.push(tiaojia::play(*variant_, position(), move));
  moves_.push_back(move);
  outcome_ = judge();
}

void Game::undo() {
  assert(!moves_.empty());
  history_.pop();
  moves_.pop_back();
  outcome_ = {};
}

Outcome Game::judge() const {
  const Position now = position();
  if (now.enemy == 0) return {win_for(now.side), Ending::captured};
  if (now.own == 0) return {win_for(opponent(now.side)), Ending::captured};
  const bool blocked = is_banned_start(*variant_, now)
                           ? tiaojia::legal_moves(*variant_, now).empty()
                           : !can_move(*variant_, now);
  if (blocked) return {win_for(opponent(now.side)), Ending::blocked};
  if (history_.occurrences(now) >= 3) return {Result::draw, Ending::repetition};
  if (now.ply >= variant_->switches.ply_limit) return {Result::draw, Ending::ply_limit};
  return {};
}

}  // namespace tiaojia
