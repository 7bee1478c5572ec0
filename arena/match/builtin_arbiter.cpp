#include "arena/match/builtin_arbiter.hpp"

#include <algorithm>
#include <span>

#include "arena/model/stored_rules.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

std::vector<std::string> texts_of(const Board& board, std::span<const Move> moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move move : moves) texts.push_back(to_text(board, move));
  return texts;
}

}  // namespace

BuiltinArbiter::BuiltinArbiter(Game game) : game_(std::move(game)) { describe_game(); }

void BuiltinArbiter::start(std::string_view position) {
  game_ = game_from(game_.shared_variant(), position);
  describe_game();
}

void BuiltinArbiter::describe_game() {
  const Position first = game_.positions().front();
  opening_ = first == game_.variant().start ? "" : to_fen(game_.variant().board, first);
  moves_.clear();
  for (const Move move : game_.moves()) note_move(move);
}

void BuiltinArbiter::note_move(Move move) {
  if (!moves_.empty()) moves_ += ' ';
  moves_ += to_text(game_.variant().board, move);
}

void BuiltinArbiter::play(std::string_view move) {
  game_.play(move);
  note_move(game_.moves().back());
}

std::optional<Ruling> BuiltinArbiter::outcome() const {
  if (!game_.over()) return std::nullopt;
  const auto [result, ending] = game_.outcome();
  return Ruling{game_result(result), end_reason_named(to_text(ending)).value()};
}

std::vector<std::string> BuiltinArbiter::legal_moves() const {
  const MoveList moves = game_.legal_moves();
  return texts_of(game_.variant().board, {moves.begin(), moves.end()});
}

std::vector<std::string> BuiltinArbiter::opening_moves() const {
  std::vector<Move> moves;
  const MoveList legal = game_.legal_moves();
  moves.reserve(legal.size());
  for (const Move move : legal) {
    if (taken_by(game_.variant(), game_.position(), move) == 0) moves.push_back(move);
  }
  // An order of our own, so that a change to the move generator changes no opening.
  std::ranges::sort(moves, {}, [](Move move) { return std::pair(move.from, move.to); });
  return texts_of(game_.variant().board, moves);
}

bool BuiltinArbiter::is_calm() const {
  const Variant& variant = game_.variant();
  const Position position = game_.position();
  return std::ranges::none_of(game_.legal_moves(), [&](Move move) {
    return taken_by(variant, position, move) != 0 ||
           !can_move(variant, tiaojia::play(variant, position, move));
  });
}

}  // namespace tiaojia::arena
