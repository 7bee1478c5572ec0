// Legal variants at their worst. No test reads a clock: each counts work, or is of a size at which
// a cost that grew too fast would outlast its patience.
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

const std::string long_games = vector_path("variants/long-games.toml");
const std::string many_moves = vector_path("variants/many-moves.toml");

TEST(Extremes, AMoveCostsNoMoreAfterAMillionPlies) {
  constexpr std::size_t plies = 990'000;
  constexpr std::size_t searched = 3000;
  Game game(load_variant_file(long_games));
  Random random(1);
  std::string input = "position startpos moves";
  while (game.moves().size() < plies) {
    const Move move = random_move(game.variant(), game.position(), random);
    game.play(move);
    if (game.over()) {
      game.undo();
      continue;
    }
    if (game.moves().size() > plies - searched) {
      if (game.moves().size() == plies - searched / 2)
        input += "\nsetoption name Strategy value mcts";
      input += "\ngo nodes 2\nmoves";
    }
    input += " " + to_text(game.variant().board, move);
  }
  const Lines lines = answers(input + "\nquery fen\n", {"--variant-file", long_games});
  ASSERT_EQ(lines.size(), searched + 1);
  EXPECT_EQ(lines.back(), "response " + game.fen());
}

TEST(Extremes, WhereNodesAreSlowTheClockIsReadAtEachOne) {
  const auto last_lines = [](const std::string& strategy, const std::string& go) {
    return talk(go + "\n", {"--variant-file", many_moves, "--strategy", strategy});
  };
  EXPECT_THAT(last_lines("alphabeta", "go movetime 0"), ElementsAre(some_move()));
  EXPECT_THAT(last_lines("mcts", "go movetime 0"),
              ElementsAre(HasSubstr(" nodes 1 "), some_move()));
  const std::string first = talk("query moves\n", {"--variant-file", many_moves}).at(0);
  EXPECT_THAT(last_lines("greedy", "go movetime 0"),
              ElementsAre("bestmove " + first.substr(9, first.find(' ', 9) - 9)));
}

TEST(Extremes, PerftCanBeStoppedWhereNodesAreSlow) {
  EXPECT_THAT(talk("go perft 5\nstop\n", {"--variant-file", many_moves}),
              ElementsAre("info string perft stopped"));
}

TEST(Extremes, DeepLinesFitASmallStack) {
  // Two pieces on lines of their own leave so few choices that the tree grows deep.
  const TempDir folder;
  const std::string file = folder.write("narrow.toml", R"(name = "narrow"
lines = ["a1 b1 c1 d1 e1 f1 g1 h1 i1", "a2 b2 c2 d2 e2 f2 g2 h2 i2"]
start = "o8/x8 x"
move = "step")");
  const Finished run =
      run_program({"sh", "-c", R"(ulimit -s 256; exec "$0" --strategy mcts --variant-file "$1")",
                   engine_program(), file},
                  "go nodes 30000\n");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("seldepth [2-9][0-9] "));
}

}  // namespace
}  // namespace tiaojia::test
