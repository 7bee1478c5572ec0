// The order in which things happen around a running search.
#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

TEST(Session, AnswersAtOnceDuringASearchWhichGoesOn) {
  Child engine({engine_program()});
  engine.send("go infinite\nnonsense\nisready\nquery p1turn");
  EXPECT_THAT(engine.read_until("response true"),
              AllOf(Contains("readyok"), Not(Contains(StartsWith("bestmove")))));
  engine.send("isready");
  EXPECT_THAT(engine.read_until("readyok"), Not(Contains(StartsWith("bestmove"))));
  engine.send("stop");
  EXPECT_THAT(engine.read_until("bestmove").back(), some_move());
}

TEST(Session, HoldsAnInstantMoveBackUntilStopOrPonderhit) {
  for (const auto& [go, release] :
       {std::pair("go infinite", "stop"), std::pair("go ponder movetime 1", "ponderhit")}) {
    Child engine({engine_program(), "--strategy", "random"});
    engine.send(std::string(go) + "\nisready");
    EXPECT_EQ(engine.read_line(), "readyok");
    EXPECT_EQ(engine.read_line(Patience(200)), std::nullopt);
    engine.send(release);
    EXPECT_THAT(engine.read_line().value_or(""), some_move());
  }
}

TEST(Session, TheClockStartsAtPonderhit) {
  Child engine({engine_program()});
  engine.send("go ponder p1time 1 p2time 1");
  EXPECT_THAT(engine.read_until("info depth 9 "), Not(Contains(StartsWith("bestmove"))));
  engine.send("ponderhit");
  EXPECT_THAT(engine.read_until("bestmove").back(), some_move());
}

TEST(Session, OtherCommandsWaitBehindABoundedSearch) {
  const Lines lines = talk("go depth 9\nposition startpos moves c1c3\nisready\nquery p1turn\n");
  ASSERT_GE(lines.size(), 4);
  EXPECT_THAT(Lines(lines.end() - 4, lines.end()),
              ElementsAre(StartsWith("info depth 9 "), some_move(), "readyok", "response false"));
}

TEST(Session, OtherCommandsEndAnUnboundedSearch) {
  for (const std::string go : {"go", "go infinite", "go ponder depth 99"}) {
    Child engine({engine_program()});
    engine.send(go + "\nuginewgame\nisready");
    EXPECT_THAT(engine.read_until("readyok"), Contains(some_move()));
  }
}

TEST(Session, StopEndsEverySearchAskedForSoFarAndNoLaterOne) {
  const Lines lines = talk("go depth 99\ngo depth 99\ngo perft 30\nstop\ngo depth 7\n");
  EXPECT_THAT(lines, Contains(some_move()).Times(3));
  EXPECT_THAT(lines[lines.size() - 2], StartsWith("info depth 7 "));
}

TEST(Session, TheEndOfInputOrQuitStopsAnEndlessSearch) {
  EXPECT_THAT(answers("go infinite\n"), ElementsAre(some_move()));
  EXPECT_THAT(answers("go depth 99\nquit\nisready\n"), ElementsAre(some_move()));
}

TEST(Session, EveryLimitStillGivesAMove) {
  for (const std::string strategy : {"alphabeta", "mcts"}) {
    EXPECT_THAT(answers("go depth 0\ngo nodes 1\ngo nodes -5\ngo p1time 0 p2time 0\ngo wtime "
                        "-100\ngo movetime 0\n"
                        "go p2time 50\ngo p1time 100 movestogo 0 p1inc -7\ngo depth "
                        "99999999999999999999 nodes 100\n",
                        {"--strategy", strategy}),
                AllOf(testing::SizeIs(9), testing::Each(some_move())));
  }
}

TEST(Session, ThreadsSearchAndStopTogether) {
  EXPECT_THAT(answers("setoption name Threads value 3\ngo depth 8\ngo nodes 20000\ngo "
                      "infinite\nuginewgame\ngo movetime 20\n"),
              AllOf(testing::SizeIs(4), testing::Each(some_move())));
}

TEST(Session, ANewGameRepeatsTheMovesOfItsSeed) {
  for (const std::string strategy : {"alphabeta", "mcts", "greedy", "random"}) {
    const auto moves = [&](int seed) {
      std::string game = "uginewgame\n";
      for (const std::string move : {"c1c2", "c5c4", "a1a2", "a5a4", "e1e2"})
        game.append("go nodes 300\nmoves ").append(move).append("\n");
      std::string input = strategy == "alphabeta" ? "setoption name Skill value 2\n" : "";
      input.append("setoption name Seed value ").append(std::to_string(seed));
      input.append("\n").append(game).append(game);
      const Lines lines = answers(input, {"--strategy", strategy});
      EXPECT_TRUE(std::equal(lines.begin(), lines.begin() + 5, lines.begin() + 5, lines.end()))
          << strategy;
      return lines;
    };
    EXPECT_NE(moves(1), moves(2)) << strategy;
  }
}

}  // namespace
}  // namespace tiaojia::test
