#include "engine/python/env_state.hpp"

#include <bit>
#include <string>
#include <tuple>

#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::python {
namespace {

constexpr int pickle_format = 1;

// The first position of each game, and its moves with a space after each.
using GameTexts = std::vector<std::pair<std::string, std::string>>;
using PickledEnv =
    std::tuple<int, SharedVariant, std::uint64_t, GameTexts, GameTexts, std::vector<std::string>>;

GameTexts written_games(const Board& board, const std::vector<History>& games) {
  GameTexts texts;
  for (const History& game : games) {
    std::string moves;
    for (const History::Ply& ply : game.plies) moves += to_text(board, ply.move) + ' ';
    texts.emplace_back(to_fen(board, game.first), std::move(moves));
  }
  return texts;
}

std::vector<History> read_games(const VariantPtr& rules, const GameTexts& texts) {
  std::vector<History> games;
  for (const auto& [fen, moves] : texts) {
    Game game(rules, parse_fen(rules->board, fen));
    for (const std::string_view move : split_blanks(moves)) game.play(move);
    games.push_back(unfinished_history(game));
  }
  return games;
}

}  // namespace

History unfinished_history(const Game& game) {
  if (!game.over()) return History(game);
  throw RulesError("a game cannot start from " + game.fen() + ", where it is over (" +
                   std::string(to_text(game.outcome().ending)) + ")");
}

py::tuple to_pickle(const EnvState& state) {
  const Board& board = state.rules->board;
  std::vector<std::string> reached;
  reached.reserve(state.reached.size());
  for (const Position& position : state.reached) reached.push_back(to_fen(board, position));
  return py::cast(PickledEnv{
      pickle_format, SharedVariant{state.rules}, std::bit_cast<std::uint64_t>(state.random),
      written_games(board, *state.starts), written_games(board, state.games), std::move(reached)});
}

EnvState from_pickle(const py::tuple& pickled) {
  if (pickled.empty() || !py::int_(pickle_format).equal(pickled[0])) {
    throw py::value_error("this VecEnv was pickled by a later release of tiaojia, or is damaged");
  }
  const auto [format, variant, random, starts, games, reached] = pickled.cast<PickledEnv>();
  if (starts.empty() || games.empty() || games.size() != reached.size()) {
    throw py::value_error("this pickled VecEnv is damaged: some of its games are missing");
  }
  const VariantPtr& rules = variant.rules;
  EnvState state{rules,
                 std::bit_cast<Random>(random),
                 std::make_shared<const std::vector<History>>(read_games(rules, starts)),
                 read_games(rules, games),
                 {}};
  for (const std::string& fen : reached) state.reached.push_back(parse_fen(rules->board, fen));
  return state;
}

}  // namespace tiaojia::python
