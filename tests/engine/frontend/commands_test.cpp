// What each command of UGI and UCI does.
#include <nlohmann/json.hpp>

#include "engine/support/random.hpp"
#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

const std::string win_in_three = "position fen x4/1x3/ox1x1/1xx1x/1x2x x 1\n";

TEST(Handshake, DeclaresEveryOptionAndEndsInTheSameDialect) {
  const Lines ugi = talk("ugi\n");
  EXPECT_THAT(ugi.front(), StartsWith("id name Tiaojia"));
  EXPECT_EQ(ugi.back(), "ugiok");
  for (const std::string name :
       {"Variant", "VariantFile", "Strategy", "Skill", "Hash", "Threads", "MultiPV", "Ponder",
        "MoveOverhead", "Seed", "TablePath", "EvalFile"}) {
    EXPECT_THAT(ugi, Contains(StartsWith("option name " + name + " type")));
  }
  const Lines uci = talk("uci\n", {"--variant", "和尚棋"});
  EXPECT_THAT(uci, Contains(StartsWith("option name UCI_Variant type combo default heshang")));
  EXPECT_EQ(uci.back(), "uciok");
}

TEST(Input, UntidyLinesReadLikeCleanOnes) {
  EXPECT_THAT(talk("\xEF\xBB\xBFposition\t startpos  moves C1C3\r\n\r\n  \nquery fen"),
              ElementsAre("response ooooo/5/2x2/5/xx1xx o 1"));
}

TEST(Input, AnEndlessLineIsRefusedAndTheNextIsRead) {
  EXPECT_THAT(talk("position fen " + std::string(17 << 20, 'x') + "\ngo depth 1\n"),
              ElementsAre(error_naming("16 MiB"), error_naming("refused"), "bestmove (none)"));
}

TEST(Output, HasNoTrailingBlanks) {
  EXPECT_THAT(talk("uci\nd\nhelp\ngo depth 3\nquery captures c1c3\ngo perft 1\n"),
              Not(Contains(testing::EndsWith(" "))));
}

TEST(Queries, DescribeAFinishedGame) {
  EXPECT_THAT(talk("position fen o-1/-o-/x-x x 81\nquery gameover\nquery result\nquery reason\n"
                   "query moves\nquery p1turn\nquery value\ngo depth 3\n",
                   {"--variant", "xifu-tiaojing"}),
              ElementsAre("response true", "response p2win", "response blocked", "response",
                          "response true", "response loss 0", "bestmove (none)"));
}

TEST(Queries, CapturesComeInWaves) {
  const Lines lines = talk("position fen 1x1x1/ooo2/2ox1/1xo2/2x2 x 58\nquery captures b2b3\n",
                           {"--variant", "wulu-tiaojia"});
  EXPECT_THAT(lines,
              ElementsAre(testing::MatchesRegex("response( [a-e][1-5])+( /( [a-e][1-5])+)+")));
  EXPECT_EQ(std::ranges::count_if(lines[0], isdigit), 5);
}

TEST(Queries, TheBoardIsOneLineOfJson) {
  const Lines lines = talk("query board\n", {"--variant", "nawanglun"});
  const auto board = nlohmann::json::parse(lines.at(0).substr(9));
  EXPECT_EQ(board["points"].size(), 29);
  EXPECT_EQ(board["arcs"][0], "e1 g3 e5");
}

TEST(Queries, EachGetsOneResponse) {
  EXPECT_THAT(
      talk("query weather\nquery captures a1a5\nquery\nquery value\n"),
      ElementsAre(error_naming("weather"), "response error", error_naming("a1a5"), "response error",
                  error_naming("query"), "response error", "response unknown"));
}

TEST(PositionCommand, IsAllOrNothing) {
  EXPECT_THAT(
      answers("position startpos moves c1c3\nposition startpos moves c1c3 a5a4 c3c9\nquery fen\n"
              "go depth 1\nmoves a5a4\nposition startpos\ngo depth 1\n"),
      ElementsAre(error_naming("c9"), "response ooooo/5/2x2/5/xx1xx o 1", error_naming("refused"),
                  "bestmove (none)", error_naming("refused"), some_move()));
}

TEST(PositionCommand, MayGoBackOrBranch) {
  EXPECT_THAT(
      talk("position startpos moves c1c3 a5a4\nposition startpos moves c1c2 a5a4\nmoves c2c3 zz\n"
           "moves c2c1\nquery fen\nposition startpos\nquery fen\n"),
      ElementsAre(error_naming("zz"), "response 1oooo/o4/5/5/xxxxx o 3",
                  "response ooooo/5/5/5/xxxxx x 0"));
}

TEST(Options, BadOnesAreNamedAndChangeNothing) {
  EXPECT_THAT(
      answers("setoption name hash value lots\nsetoption name Skill value 21\nsetoption name "
              "Colour value red\n"
              "setoption name Strategy value luck\nsetoption name VariantFile value /no such.toml\n"
              "setoption name TablePath value /no such\nsetoption name Ponder value perhaps\ngo "
              "depth 2\n"),
      ElementsAre(error_naming("lots"), error_naming("0 to 20"), error_naming("Colour"),
                  error_naming("luck"), error_naming("/no such.toml"), error_naming("/no such"),
                  error_naming("perhaps"), some_move()));
}

TEST(Options, AVariantMayComeBeforeOrAfterItsFile) {
  const TempDir folder;
  const std::string file = "setoption name variantfile value " +
                           folder.write("my game.toml", "name = 'mine'\nbase = 'waqi'\n") + "\n";
  const std::string name = "setoption name VARIANT value mine\n";
  for (const std::string& options : {name + file, file + name, file}) {
    EXPECT_THAT(talk(options + "query fen\n"), ElementsAre("response o1o/-1-/x1x x 0"));
  }
  EXPECT_THAT(talk(file + "setoption name UCI_Variant value wulu\nquery fen\n"),
              ElementsAre("response ooooo/5/5/5/xxxxx x 0"));
}

TEST(Options, AnUnknownVariantIsNotSearched) {
  EXPECT_THAT(
      talk("setoption name Variant value chess\nisready\ngo depth 1\n"),
      ElementsAre(error_naming("chess"), "readyok", error_naming("chess"), "bestmove (none)"));
}

TEST(Go, MateCountsPliesOrAfterUciMoves) {
  EXPECT_THAT(talk(win_in_three + "go depth 9\n"), Contains(HasSubstr("score mate 3 ")));
  EXPECT_THAT(talk("uci\n" + win_in_three + "go depth 9\n"), Contains(HasSubstr("score mate 2 ")));
}

TEST(Go, KeepsToSearchmoves) {
  EXPECT_THAT(answers("go depth 4 searchmoves a1c3\n"), ElementsAre("bestmove a1c3"));
}

TEST(Go, NamesAPonderMoveOnlyWhenAsked) {
  EXPECT_THAT(answers("go depth 4\nsetoption name Ponder value true\ngo depth 4\n"),
              ElementsAre(some_move(), HasSubstr(" ponder ")));
}

TEST(Go, MultiPvShowsDifferentMoves) {
  std::set<std::string> moves;
  for (const std::string& line : talk("setoption name MultiPV value 3\ngo depth 4\n")) {
    if (line.starts_with("info depth 4 ")) moves.insert(line.substr(line.find(" pv "), 8));
  }
  EXPECT_EQ(moves.size(), 3);
}

TEST(Go, PerftCountsEachMoveEvenBeforeQuit) {
  const Lines lines = talk("go perft 5\nquit\n", {"--variant", "wuhua"});
  EXPECT_EQ(lines.size(), 26);
  EXPECT_EQ(lines.back(), "Nodes searched: 7257142");
}

TEST(Go, AMissingTableNamesTheCommandThatMakesIt) {
  EXPECT_THAT(talk("go depth 1\n", {"--strategy", "perfect"}),
              ElementsAre(error_naming("tiaojia solve --variant tiaojiaqi --pieces 10"),
                          "bestmove (none)"));
}

TEST(Display, DrawsTheLines) {
  EXPECT_THAT(talk("d\n", {"--variant", "xifu-tiaojing"}),
              ElementsAre("3  o-------o", "   | \\   /", "2  |   .", "   | /   \\", "1  x-------x",
                          "   a   b   c", "Variant: xifu-tiaojing", "Fen: o-o/-1-/x-x x 0"));
}

TEST(Input, UnknownWordsAreSkippedWithARemark) {
  EXPECT_THAT(answers("joho isready\ndebug on\nregister later\nregister name go code 1\n"),
              ElementsAre("info string skipped 'joho'", "readyok"));
  EXPECT_THAT(answers("go depth 2 foo\n"), ElementsAre("info string skipped 'foo'", some_move()));
  EXPECT_THAT(answers("position startpos now moves c1c3\nquery p1turn\n"),
              ElementsAre("info string skipped 'now'", "response false"));
  EXPECT_THAT(answers("joho\n"), ElementsAre(error_naming("joho")));
}

TEST(Input, WithoutAnyEndOfLineIsGivenUp) {
  for (const std::string flags : {"", "--protocol ugi", "--protocol gtp"}) {
    const Finished run =
        run_program({"sh", "-c", "exec \"$0\" </dev/zero " + flags, engine_program()});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("no end of line"));
  }
}

TEST(Go, MateEndsByItself) {
  EXPECT_THAT(talk(win_in_three + "go mate 2\n"), Contains(HasSubstr("score mate 3 ")));
  Child engine({engine_program()});
  engine.send("go mate 2");
  EXPECT_THAT(engine.read_until("bestmove").back(), some_move());
}

TEST(PositionCommand, MeansTheSameWhateverCameBefore) {
  const Lines between{"",
                      "uginewgame\n",
                      "moves a1a2\n",
                      "moves e5e4\n",
                      "position startpos moves c1c3 zz\n",
                      "position\n",
                      "joho position startpos\n",
                      "setoption name Variant value wuhua\n"};
  const Lines moves{"",
                    " moves",
                    " moves c1c3",
                    " moves c1c3 ",
                    " moves c1c3 a5a4\r",
                    " moves c1c3a5a4",
                    " moves c1c3 a5a4 c3c2"};
  Random random(1);
  std::string input;
  std::string afresh;
  for (int round = 0; round < 400; ++round) {
    const std::string other = random.pick(between);
    const std::string position = "position startpos" + random.pick(moves) + "\nquery fen\n";
    input.append(other).append(position);
    // Another spelling each time, which cannot be taken for a continuation.
    afresh.append(other).append(round + 1, ' ').append(position);
  }
  EXPECT_EQ(talk(input), talk(afresh));
}

}  // namespace
}  // namespace tiaojia::test
