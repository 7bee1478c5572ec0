#include "arena/exam/opponent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/rules/notation.hpp"
#include "engine/solver/game_audit.hpp"
#include "engine/solver/solve.hpp"

namespace tiaojia::arena {
namespace {

struct OpponentsMove {
  Move move;
  std::string text;
  Value value;
};

/// In alphabetical order, so that a change to the move generator changes no exam.
std::vector<OpponentsMove> opponents_moves(Game& game, const Tablebase& tables) {
  std::vector<OpponentsMove> moves;
  for (const Move move : game.legal_moves()) {
    moves.push_back(
        {move, to_text(game.variant().board, move), value_of_playing(game, move, tables)});
  }
  std::ranges::sort(moves, {}, &OpponentsMove::text);
  return moves;
}

bool has_replied(const Game& game, Side player) {
  return game.over() || game.position().side == player;
}

}  // namespace

std::string lack_of_tables(const Variant& variant, const Tablebase& tables) {
  const int most = count(variant.start.occupied());
  std::string lack = lack_of_table(tables, variant.start);
  for (int pieces = std::max(2, fewest_pieces_reached(variant, most));
       pieces < most && lack.empty(); ++pieces)
    lack = lack_of_table(tables, {.own = 1, .enemy = (Bitboard{1} << pieces) - 2, .ply = 1});
  return lack;
}

std::string best_reply(Game& game, Side player, const Tablebase& tables) {
  if (has_replied(game, player)) return "";
  const OpponentsMove best =
      std::ranges::max(opponents_moves(game, tables), {}, [&](const OpponentsMove& choice) {
        const Position next = play(game.variant(), game.position(), choice.move);
        return std::pair(choice.value.merit(), game.history().occurrences(next));
      });
  game.play(best.move);
  const std::string rest = best_reply(game, player, tables);
  game.undo();
  return joined_moves(best.text, rest);
}

Words safe_replies(Game& game, Side player, const Tablebase& tables) {
  if (has_replied(game, player)) return {""};
  const std::vector<OpponentsMove> moves = opponents_moves(game, tables);
  Verdict best = Verdict::loss;
  for (const OpponentsMove& choice : moves) best = std::max(best, choice.value.verdict);
  Words replies;
  for (const auto& [move, text, value] : moves) {
    if (value.verdict != best) continue;
    game.play(move);
    for (const std::string& rest : safe_replies(game, player, tables))
      replies.push_back(joined_moves(text, rest));
    game.undo();
  }
  return replies;
}

std::string joined_moves(std::string_view first, std::string_view then) {
  return fmt::format("{}{}{}", first, first.empty() || then.empty() ? "" : " ", then);
}

}  // namespace tiaojia::arena
