#include <fmt/format.h>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Refereed : public ArenaTest {
 protected:
  Refereed() { dir.write("race.py", read_file(source_path("tests/mock_engine/race.py"))); }

  /// The first player is perfect, and the second always steps by 1.
  static std::string race(const std::string& referee = "", const std::string& second = "move=1") {
    return fmt::format(
        "run -engine name=a -engine name=b arg={} -each cmd=/usr/bin/python3 args='-IS race.py' "
        "depth=1 "
        "-srand 1 -referee cmd=/usr/bin/python3 args='-IS race.py {}' name=race ",
        second, referee);
  }
  Rows all_games(const std::string& database = "results.db") const {
    return query(
        "SELECT game, variant, p1, p2, result, reason, opening, moves FROM results ORDER BY game",
        database);
  }
};

TEST_F(Refereed, ANameThatTheRefereeLacksIsNamed) {
  const std::string line = "run -each depth=1 sendmoves=true -maxmoves 1 -openings plies=1" +
                           mock("a") + mock("b") + "-referee cmd=tiaojia name=";
  EXPECT_THAT(arena(line + "wumaz", 0).err, HasSubstr("the referee has no variant wumaz"));
  EXPECT_THAT(arena(line + "wumazi", 0).err, Not(HasSubstr("has no variant")));
  EXPECT_THAT(arena("export", 0).err, IsEmpty());
}

TEST_F(Refereed, OurEngineAsRefereeGivesTheGamesOfTheBuiltInRules) {
  dir.write("book.txt", "startpos\nb1b2 b5b4\n1. a1a2 e5e4\nposition startpos moves d1d2\n");
  for (const std::string variant : {"tiaojiaqi", "wumazi"}) {
    const std::string event =
        "run" + mock("a", "style=greedy") +
        "-engine cmd=tiaojia name=b sendmoves=true "
        "option.Strategy=greedy -each depth=1 -srand 5 -rounds 4 -openings book.txt order=random ";
    arena(fmt::format("{0}-db own-{1}.db -variant {1}", event, variant), 0);
    arena(fmt::format("{0}-db {1}.db -referee cmd=tiaojia name={1}", event, variant), 0);
    EXPECT_EQ(games_in(variant + ".db").size(), 8U);
    EXPECT_EQ(games_in(variant + ".db"), games_in("own-" + variant + ".db"));
  }
  // The referee knows of extra turns, and the export has them from it.
  query("UPDATE game_details SET stats = '[]'", "wumazi.db");
  query("UPDATE game_details SET stats = '[]'", "own-wumazi.db");
  const auto move_text = [&](const std::string& database) {
    Rows lines = lines_of(arena("export -db " + database, 0).out);
    std::erase_if(lines, [](const std::string& line) { return line.starts_with('['); });
    return lines;
  };
  EXPECT_EQ(move_text("wumazi.db"), move_text("own-wumazi.db"));
  EXPECT_THAT(query("SELECT value FROM game_tags", "wumazi.db"),
              testing::Contains(ContainsRegex("11|22")));
  arena("export -db wumazi.db -o games.pgn", 0);
  arena("import games.pgn", 0);
  EXPECT_THAT(arena("audit", 1).err,
              HasSubstr("a program refereed it, and the audit needs our own rules"));
}

TEST_F(Refereed, AnyTextIsAMoveOrAPositionInEveryFormat) {
  const Finished run = arena(race() + "-rounds 3", 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("{a wins: came first}"), HasSubstr("with random openings"),
                             Not(HasSubstr("not checked"))));
  EXPECT_THAT(query("SELECT opening FROM results"), Each(ContainsRegex("^[0-9]+;#, [12]$")));
  for (const std::string format : {"pgn", "csv", "jsonl"}) {
    arena("export -o games." + format, 0);
    EXPECT_EQ(arena(fmt::format("import games.{0} -db {0}.db", format), 0).err, "");
    EXPECT_EQ(all_games(format + ".db"), all_games());
  }
  EXPECT_THAT(arena("ratings -pgn games.pgn", 0).out, HasSubstr("6 games (3 pairs) of race"));
  arena("report -o page.html", 0);
  EXPECT_THAT(read_file(dir / "page.html"), HasSubstr(value("SELECT moves FROM results")));
}

TEST_F(Refereed, ABookHoldsPositionsAndMoves) {
  dir.write("book.txt", "# remark\n7;#, 2\n1 (2)\nfen 3;#, 1 moves 1\nstartpos\n");
  arena(race() + "-openings book.txt -rounds 4 -games 1", 0);
  EXPECT_THAT(query("SELECT opening FROM results ORDER BY game"),
              ElementsAre("7;#, 2", "3;#, 1", "4;#, 2", "0;#, 1"));
  dir.write("book.txt", "1\n1 9\n");
  EXPECT_THAT(arena(race() + "-openings book.txt", 1).err,
              HasSubstr("book.txt:2: illegal move '9'"));
  dir.write("book.txt", "junk\n");
  EXPECT_THAT(arena(race() + "-openings book.txt", 1).err,
              HasSubstr("book.txt:1: the referee exited"));
}

// The referee would die of the last line, so the run shows that it was never asked about it.
TEST_F(Refereed, ALongBookIsNotCheckedBeforeTheFirstGame) {
  std::string book;
  for (int line = 0; line < 240'000; ++line) book += "1 (2)\n";
  dir.write("book.txt", book + "junk\n");
  arena(race() + "-openings book.txt", 0);
  EXPECT_THAT(query("SELECT opening FROM results"), ElementsAre("3;#, 1", "3;#, 1"));
}

TEST_F(Refereed, ABadLineOfALongBookIsNamedWhenItsTurnComes) {
  std::string book;
  for (int line = 0; line < 1000; ++line) book += "1 (2)\n";
  dir.write("book.txt", book + "1 9\n");
  EXPECT_THAT(arena(race() + "-openings book.txt start=1001", 0).err,
              HasSubstr("illegal move '9'"));
}

TEST_F(Refereed, AnIllegalMoveLosesIfTheRefereeListsMoves) {
  arena(race("", "move=9"), 0);
  EXPECT_THAT(query("SELECT reason FROM results"), Each("illegal-move"));
  const Finished run = arena(race("without=moves", "move=9") + "-db unchecked.db", 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("legality is not checked"),
                             HasSubstr("with the starting position"), Not(HasSubstr("illegal"))));
  EXPECT_THAT(arena(race("without=moves") + "-each sendmoves=true", 1).err,
              HasSubstr("query moves"));
  EXPECT_THAT(arena(race("without=moves") + "-openings plies=3", 1).err, HasSubstr("query moves"));
}

TEST_F(Refereed, WithoutPositionsAnOpeningIsPartOfTheMoves) {
  dir.write("book.txt", "(2) (2) (2)\nstartpos\n");
  const std::string line =
      race("without=fen,moves,reason") + "-openings book.txt -event e -maxmoves 1 ";
  EXPECT_THAT(arena(line + "-shard 1/2 -rounds 2", 0).out, HasSubstr("does not answer query fen"));
  arena("resume -shard 2/2", 0);
  EXPECT_THAT(query("SELECT opening, moves FROM results ORDER BY game"),
              ElementsAre("|(2) (2) (2) 1 (2)", "|(2) (2) (2) 1 1", "|1 1", "|1 (2)"));
}

TEST_F(Refereed, AFaultOfTheRefereeCostsNobodyTheGame) {
  arena(race() + "-openings plies=0 -db sound.db", 0);
  const Rows sound = query("SELECT p1, result, moves FROM results", "sound.db");
  for (const auto& [fault, message] : std::vector<std::pair<std::string, std::string>>{
           {"fault=crash", "exited with status 1; stderr: referee broke"},
           {"fault=hang", "gave no answer within 2 s"},
           {"fault=maybe", "answered query gameover with 'maybe'"},
           {"fault=none on=result", "answered query result with 'none'"},
           {"fault= on=moves", "answered query moves with ''"},
           {"fault=silent on=moves", "did not answer query moves"},
           {"fault=twice", "more responses than"},
           {"fault=refuse", "but it listed that move as legal"}}) {
    for (const char* file : {"marker", "results.db"}) std::filesystem::remove(dir / file);
    const Finished run = arena(race(fault + " once=marker") + "timeout=2 -openings plies=0", 0);
    EXPECT_THAT(run.err, AllOf(HasSubstr("game 1 is played again"), HasSubstr(message))) << fault;
    EXPECT_EQ(query("SELECT p1, result, moves FROM results"), sound);
    EXPECT_EQ(lines_starting(run.out, "Started game").size(), 2U);
  }
  EXPECT_THAT(processes(), IsEmpty());
}

TEST_F(Refereed, ARefereeThatAlwaysFailsEndsTheRunWithNothingStored) {
  const Finished run = arena(race("fault=crash") + "-openings plies=0 -rounds 1000", 1);
  EXPECT_THAT(run.err, AllOf(HasSubstr("game 3 stays unplayed"),
                             HasSubstr("games cannot be finished, since the referee"),
                             Not(HasSubstr("game 4"))));
  EXPECT_EQ(value("SELECT count(*) FROM games"), "0");
  EXPECT_THAT(arena(race("without=result"), 1).err, HasSubstr("did not answer query result"));
  EXPECT_THAT(arena(race() + "cmd=./missing", 1).err, HasSubstr("./missing"));
}

TEST_F(Refereed, TheRefereesTimeIsNoPlayers) {
  arena(race("fault=slow at=1") +
            "-each tc=0.5 sendmoves=true -openings plies=0 -games 1 -maxmoves 3",
        0);
  EXPECT_EQ(value("SELECT reason, plies FROM results"), "adjudication|6");
}

TEST_F(Refereed, AGameThatNeverEndsIsStopped) {
  EXPECT_THAT(arena(race("goal=99999") + "-games 1", 0).out, HasSubstr("\n-maxmoves 1000\n"));
  EXPECT_EQ(value("SELECT result, plies FROM results"), "draw|2000");
}

TEST_F(Refereed, TheRefereeIsPartOfTheEvent) {
  dir.write("own.py", read_file(dir / "race.py"));
  const std::string line = race().replace(race().rfind("race.py"), 4, "own");
  EXPECT_THAT(arena(line + "-event e -sprt elo0=0 elo1=100 -concurrency 2", 0).out,
              HasSubstr("H1 was accepted"));
  arena(line + "timeout=30 -event e -sprt elo0=0 elo1=100", 0);
  EXPECT_THAT(arena(line + "option.Level=2 -event e", 1).err, HasSubstr("another referee"));
  dir.write("own.py", read_file(dir / "race.py") + "\n");
  EXPECT_THAT(arena("resume", 1).err, HasSubstr("the referee of race has changed"));
  arena(line, 0);
  EXPECT_THAT(query("SELECT label FROM variants ORDER BY id"), ElementsAre("race", "race#2"));
}

TEST_F(Refereed, WhatNeedsOurRulesIsRefused) {
  for (const char* flags : {"-tables . win=3", "-variant wulu", "depth=3"}) {
    EXPECT_THAT(arena(race() + flags, 2).err, HasSubstr("referee")) << flags;
  }
}

}  // namespace
}  // namespace tiaojia::test
