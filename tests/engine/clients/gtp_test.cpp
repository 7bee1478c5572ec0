#include <gmock/gmock.h>

#include "tests/engine/clients/gtp_client.hpp"

namespace tiaojia::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Arguments starting_from(const TempDir& folder, const std::string& base, const std::string& fen) {
  return {"--variant-file",
          folder.write("own.toml", "name = 'own'\nbase = '" + base + "'\nstart = '" + fen + "'\n")};
}

std::string output_for(const std::string& input) {
  return run_program({engine_program()}, input).out;
}

TEST(Gtp, IsChosenByTheFirstCommand) {
  EXPECT_EQ(output_for("protocol_version\nname\n"), "= 2\n\n= Tiaojia\n\n");
  EXPECT_EQ(output_for("\n# a comment\n7 name\n"), "=7 Tiaojia\n\n");
  EXPECT_EQ(output_for("1 quit\n"), "=1 \n\n");
  EXPECT_EQ(output_for("\nisready\n"), "readyok\n");
  EXPECT_EQ(output_for("quit\n"), "");
}

TEST(Gtp, TheFlagOverrulesTheFirstCommand) {
  EXPECT_EQ(run_program({engine_program(), "--protocol", "GTP"}, "isready\n").out,
            "? unknown command\n\n");
  EXPECT_THAT(run_program({engine_program(), "--protocol", "ugi"}, "name\n").out,
              StartsWith("info string error"));
  EXPECT_EQ(run_program({engine_program(), "--protocol", "xboard"}).status, 2);
}

TEST(Gtp, UntidyInputReadsLikeCleanInput) {
  EXPECT_EQ(output_for("\xEF\xBB\xBF"
                       "3 PLAY\tBlack   c1 # origin\r\n\r\ngogui-rules_legal_moves"),
            output_for("3 play b C1\ngogui-rules_legal_moves\n"));
}

TEST(Gtp, DropsControlCharacters) {
  EXPECT_EQ(output_for("\x01\n7\x7F na\rm\x1B"
                       "e\x07\n"),
            "=7 Tiaojia\n\n");
}

TEST(Gtp, QuitEndsTheProgram) {
  EXPECT_EQ(output_for("name\nquit\nname\n"), "= Tiaojia\n\n= \n\n");
}

TEST(Gtp, KnowsTheCommandsThatItLists) {
  GtpClient engine({});
  const auto names = lines_of(engine.ask("list_commands"));
  EXPECT_THAT(names, testing::IsSupersetOf({"genmove", "undo", "gogui-rules_board_gfx"}));
  for (const std::string& name : names) EXPECT_EQ(engine.ask("known_command " + name), "true");
  EXPECT_EQ(engine.ask("known_command loadsgf"), "false");
}

TEST(Gtp, ARefusedCommandChangesNothing) {
  GtpClient engine({"--variant", "heshang"});
  engine.ask("play b c1");
  const auto state = [&] {
    return engine.ask("gogui-rules_board") + engine.ask("gogui-rules_board_gfx");
  };
  const std::string before = state();
  for (const char* command : {"play b c1",
                              "play w c3",
                              "play b a1",
                              "play b g7",
                              "play b z25",
                              "play b i1",
                              "play b c",
                              "play b c0",
                              "play b c99999999999999999999",
                              "play b pass",
                              "play red c3",
                              "play b",
                              "play b c3 c4",
                              "genmove w",
                              "genmove",
                              "boardsize 19",
                              "boardsize x",
                              "time_settings -1 0 0",
                              "time_left b 1 x",
                              "tiaojia-setoption Variant wulu",
                              "tiaojia-setoption Hash none",
                              "tiaojia-setoption Hash"}) {
    EXPECT_THAT(engine.answer(command), StartsWith("? ")) << command;
    EXPECT_EQ(state(), before) << command;
  }
}

TEST(Gtp, ShowsAnOblongBoardAsAPaddedSquare) {
  GtpClient engine({"--variant", "heshang"});
  EXPECT_EQ(engine.ask("gogui-rules_board_size"), "7");
  EXPECT_EQ(engine.ask("gogui-rules_board"),
            "???????\n???????\nOOOOO??\n......?\n.......\n......?\nXXXXX??");
  EXPECT_THAT(engine.ask("gogui-rules_board_gfx"), HasSubstr(" F1 G1 G2 G4 F5 G5 A6 "));
  EXPECT_THAT(engine.ask("showboard"), HasSubstr("1  x---x---x---x---x"));
}

TEST(Gtp, TheNinthFileIsJ) {
  const TempDir folder;
  GtpClient engine({"--variant-file", folder.write("wide.toml", R"(name = "wide"
lines = ["a1 h1 i1"]
start = "o------1x x")")});
  EXPECT_EQ(engine.ask("gogui-rules_legal_moves"), "J1");
  engine.ask("play b j1");
  EXPECT_EQ(engine.ask("gogui-rules_legal_moves"), "H1");
}

TEST(Gtp, ASparedPieceIsAThirdClickAndUndoTakesBackOne) {
  const TempDir folder;
  GtpClient engine(starting_from(folder, "wuzifei", "5/5/1o1o1/5/2x2 x"));
  engine.ask("play b c1");
  engine.ask("play b c3");
  EXPECT_EQ(engine.ask("gogui-rules_legal_moves"), "B3 D3");
  engine.ask("play b d3");
  EXPECT_THAT(engine.ask("gogui-rules_board"), HasSubstr(".XXO."));
  EXPECT_EQ(engine.ask("gogui-rules_side_to_move"), "white");
  engine.ask("undo");
  EXPECT_EQ(engine.ask("gogui-rules_legal_moves"), "B3 D3");
  engine.ask("undo");
  engine.ask("undo");
  EXPECT_EQ(engine.ask("gogui-rules_legal_moves"), "C1");
  EXPECT_EQ(engine.answer("undo"), "? cannot undo");
}

TEST(Gtp, ABlockedLonePiecePasses) {
  const TempDir folder;
  GtpClient engine(starting_from(folder, "wuzifei", "5/5/5/2o2/1oxo1 x"));
  EXPECT_EQ(engine.ask("gogui-rules_legal_moves"), "pass");
  EXPECT_EQ(engine.ask("genmove b"), "pass");
  engine.ask("undo");
  engine.ask("play b PASS");
  EXPECT_EQ(engine.ask("gogui-rules_side_to_move"), "white");
}

TEST(Gtp, GenmoveCompletesAMoveThatWasBegunByHand) {
  GtpClient engine({"--variant", "wulu", "--strategy", "random"});
  for (int seed = 0; seed < 10; ++seed) {
    engine.ask("tiaojia-setoption Seed " + std::to_string(seed));
    engine.ask("clear_board");
    engine.ask("genmove b");
    engine.ask("undo");
    engine.ask("play b e1");
    EXPECT_THAT(engine.ask("genmove b"), testing::AnyOf("E2", "E3", "E4"));
  }
}

TEST(Gtp, MovesWithAClockThatHasRunOut) {
  GtpClient engine({});
  engine.ask("time_settings 100000 0 0");
  engine.ask("time_left b -3 0");
  EXPECT_THAT(engine.ask("genmove b"), testing::MatchesRegex("[A-E]1"));
}

}  // namespace
}  // namespace tiaojia::test
