#include <nlohmann/json.hpp>
#include <regex>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Output = ArenaTest;

TEST_F(Output, APipeGetsTheLinesThatScriptsParse) {
  const std::string out =
      arena("run" + mock("a", "style=greedy") + mock("b") +
                "-each depth=1 -variant wulu -rounds 3 -ratinginterval 2 -srand 1",
            0)
          .out;
  EXPECT_EQ(lines_starting(out, "Started game").at(1), "Started game 2 of 6 (b vs a)");
  EXPECT_THAT(lines_starting(out, "Finished game"),
              Each(ContainsRegex(
                  R"(^Finished game [1-6] \([ab] vs [ab]\): (1-0|0-1|1/2-1/2) \{[^{}]+\}$)")));
  EXPECT_THAT(lines_starting(out, "Elo:"),
              Each(ContainsRegex(R"(^Elo: -?[0-9.]+ \+/- [0-9.]+, nElo: )")));
  const std::string wins =
      value("SELECT sum(result = iif(p1 = 'a', 'p1win', 'p2win')) FROM results");
  EXPECT_THAT(lines_starting(out, "Games:"),
              ElementsAre(HasSubstr("Games: 2,"), HasSubstr("Games: 4,"),
                          HasSubstr("Games: 6, Wins: " + wins)));
  EXPECT_EQ(lines_starting(out, "Ptnml(0-2): [").size(), 3U);
  EXPECT_THAT(out, HasSubstr("\nFinished match\n"));
}

TEST_F(Output, ASweepGivesFiniteNumbersAndARemark) {
  const Finished run = arena("run" + mock("a") + mock("b", "fault=exit") +
                                 "-each depth=1 -variant waqi -rounds 2 -ratinginterval 1 -srand 1",
                             0);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("Ptnml(0-2): [0, 0, 0, 0, 2]"), HasSubstr("won every game")));
  EXPECT_THAT(run.out, Not(ContainsRegex("[ -](nan|inf)|\\+/- 0\\.00")));
}

TEST_F(Output, NormalizedEloIsNoSurerThanEloWhenAllPairsScoreAlike) {
  const std::string out = arena("run" + mock("a") + mock("b", "fault=exit") +
                                    "-each depth=1 -variant waqi -rounds 1 -srand 1",
                                0)
                              .out;
  const std::string line = lines_starting(out, "Elo:").at(0);
  std::smatch found;
  ASSERT_TRUE(std::regex_match(line, found, std::regex("Elo: (.+) ... (.+), nElo: (.+) ... (.+)")));
  EXPECT_NEAR(std::stod(found[4]) / std::stod(found[3]), std::stod(found[2]) / std::stod(found[1]),
              0.001);
}

TEST_F(Output, AFinalEndsWithItsStandings) {
  EXPECT_THAT(arena(quick_match() + "-tournament knockout", 0).out, HasSubstr("\nRank "));
}

TEST_F(Output, JsonHasALineForEachGameAndOneForTheResult) {
  const Rows lines = lines_of(arena(quick_match() + "-rounds 2 -json -sprt elo0=0 elo1=5", 0).out);
  ASSERT_EQ(lines.size(), 5U);
  Rows games;
  for (int i = 0; i < 4; ++i) {
    const auto game = nlohmann::json::parse(lines[i]);
    std::string& row = games.emplace_back(game["game"].dump() + "|" + game["pair"].dump());
    for (const char* key : {"variant", "p1", "p2", "result", "reason", "opening", "moves"}) {
      row.append("|").append(game[key].get<std::string>());
    }
  }
  EXPECT_EQ(games, games_in("results.db"));
  const auto result = nlohmann::json::parse(lines[4]);
  EXPECT_EQ(result["state"], "finished");
  EXPECT_EQ(result["games"], 4);
  EXPECT_EQ(result["sprt"]["decision"], "continue");
  EXPECT_EQ(result["match"]["counts"].size(), 5U);
  EXPECT_EQ(result["ratings"]["players"].size(), 2U);
}

TEST_F(Output, ATerminalGetsABarAndLiveStandings) {
  const Finished run = arena_on_terminal(quick_match() + mock("c") + "-wait 100");
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(
      run.out,
      AllOf(HasSubstr("1 round, 6 games"), ContainsRegex("\\[[#.]{24}\\] [0-6]/6 .* left"),
            ContainsRegex("Rank +Name"), HasSubstr("\x1b[J"), Not(HasSubstr("Started game"))));
}

TEST_F(Output, ATracebackKeepsItsBraces) {
  const std::string bot =
      python_bot("bot", "if n > 1: sys.exit(str({'a': 1}))\n        say('bestmove ' + move)");
  EXPECT_THAT(arena("run" + bot + mock("b") + "-each depth=1 -variant wulu", 0).out,
              ContainsRegex("Finished game 1 [^\n]*\\{'a': 1\\}"));
}

TEST_F(Output, TheCrosstableNamesASweptSetting) {
  EXPECT_THAT(arena("run" + mock("a") + "sweep=nodes:1000,20000 -variant madelinette", 0).out,
              ContainsRegex("[12]\\.nodes=20000"));
}

TEST_F(Output, OddNamesAndPathsStayText) {
  const std::string odd = "挑夾 \"x\"'); DROP TABLE games;--";
  const std::string program =
      dir.write_executable("my 引擎's/a bot", "#!/bin/sh\nexec " + mock_command());
  const Finished run =
      arena("run -engine " + shell_quoted("cmd=" + program) + " " + shell_quoted("name=" + odd) +
                mock("=same") + mock("=same") +
                "-each depth=1 -variant 挑夾棋 -maxmoves 2 -db '结 果.db' -pgnout 'a b.pgn'",
            0);
  EXPECT_THAT(query("SELECT DISTINCT p1 FROM results ORDER BY 1", "结 果.db"),
              ElementsAre("=same", "=same#2", odd));
  EXPECT_THAT(read_file(dir / "a b.pgn"),
              HasSubstr(R"([White "挑夾 \"x\"'); DROP TABLE games;--"])"));
  const Rows standings = lines_of(run.out.substr(run.out.find("Rank ")));
  for (int row = 1; row <= 3; ++row) {
    EXPECT_EQ(arena::display_width(standings.at(row)), arena::display_width(standings[0]))
        << run.out;
  }
}

TEST_F(Output, TheRunGoesOnWhenItsReaderOrItsPgnFileFails) {
  Arguments command = arena_command(quick_match() + "-rounds 5 -wait 10 -pgnout /dev/full");
  command.insert(command.begin(), {"sh", "-c", "\"$@\" | true", "sh"});
  EXPECT_THAT(run_program(command, "", dir.path()).err, HasSubstr("cannot write /dev/full"));
  EXPECT_EQ(value("SELECT count(*) FROM results"), "10");
}

TEST_F(Output, PgnIsNotStartedAfreshByAResume) {
  dir.write("games.pgn", "[Result \"stale\"]\n");
  for (const std::string rounds : {"1", "2"}) {
    arena(quick_match() + "-event e -pgnout file=games.pgn append=false -rounds " + rounds, 0);
  }
  EXPECT_EQ(lines_starting(read_file(dir / "games.pgn"), "[Result").size(), 4U);
}

}  // namespace
}  // namespace tiaojia::test
