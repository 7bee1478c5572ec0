// What every registered strategy must do, in every built-in variant.
#include "tests/engine/search/player.hpp"

namespace tiaojia::test {
namespace {

class EveryStrategy : public testing::TestWithParam<std::string> {
 protected:
  // One that needs tables gets few enough pieces to be solved on the spot.
  static Game first_game(const VariantPtr& variant, Random& random) {
    const bool tables =
        std::ranges::find(strategies(), GetParam(), &StrategyEntry::name)->uses_tables;
    return tables && variant->switches.captures() ? scattered_game(variant, 4, random)
                                                  : Game(variant);
  }

  static std::vector<Move> play_some(Player& player, Game game) {
    player.new_game();
    while (!game.over() && game.moves().size() < 30) {
      const Move move = player.choose(game, {.nodes = 150});
      Game line = game;
      for (const Move next : player.report.line) {
        if (line.over()) break;
        if (!line.legal_moves().contains(next))
          throw std::logic_error("an illegal line at " + game.fen());
        line.play(next);
      }
      if (!game.legal_moves().contains(move))
        throw std::logic_error("an illegal move at " + game.fen());
      game.play(move);
    }
    return game.moves();
  }
};

TEST_P(EveryStrategy, PlaysLegallyAndTheSameAfterANewGame) {
  Random random(1);
  for (const std::string& name : builtin_names()) {
    const Game game = first_game(builtin_variant(name), random);
    Player player(GetParam(), game.shared_variant());
    EXPECT_TRUE(play_some(player, game) == play_some(player, game)) << name;
  }
}

TEST_P(EveryStrategy, KeepsToTheMovesGivenEvenWhenStoppedAtOnce) {
  Random random(2);
  const Game game = first_game(builtin_variant("tiaojiaqi"), random);
  Player player(GetParam(), game.shared_variant());
  for (const Move move : game.legal_moves()) {
    EXPECT_TRUE(player.choose(game, {}, {move}, true) == move);
    EXPECT_TRUE(player.choose(game, {.depth = 1}, {move}) == move);
  }
}

TEST_P(EveryStrategy, PassesWhenItMust) {
  const Game game = game_at("wuzifei", "5/5/o4/xo3/o4 x 9");
  EXPECT_TRUE(Player(GetParam(), game.shared_variant()).choose(game, {.depth = 2}).is_pass());
}

std::vector<std::string> strategy_names() {
  std::vector<std::string> names;
  for (const StrategyEntry& entry : strategies()) names.emplace_back(entry.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, EveryStrategy, testing::ValuesIn(strategy_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace tiaojia::test
