// Copies and forfeits in tests, matches and rating lists, through the real program.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "ratings/elo.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Verdicts : public ArenaTest {
 protected:
  using Json = nlohmann::json;

  Verdicts() { dir.write("book.txt", "a1a2\nb1b2\nc1c2\nd1d2\ne1e2\nb1b2 b5b4\nc1c2 d5d4\n"); }

  Json answer(const std::string& line, int status = 0) const {
    return Json::parse(arena(line + " -json", status).out);
  }
  Json result(const std::string& line, int status = 0) const {
    return Json::parse(lines_of(arena(line + " -json", status).out).back());
  }
  /// The same game from an opening every time.
  static std::string fixed_match(const std::string& first = "", const std::string& second = "") {
    return "run" + mock("new", first) + "option.Seed=1" + mock("old", second) +
           "option.Seed=2 -each depth=1 -variant wulu -maxmoves 12 winner=material -srand 1 ";
  }
  static void expect_same(const Json& one, const Json& other, const Rows& keys) {
    for (const std::string& key : keys) EXPECT_NEAR(one.at(key), other.at(key), 1e-6) << key;
  }

  const std::string from_book = fixed_match() + "-openings book.txt ";
  const std::string strong = fixed_match("style=greedy") + "-sprt elo0=0 elo1=100 ";
};

TEST_F(Verdicts, ABookThatStartsAgainChangesNoFigure) {
  int event = 0;
  for (const std::string format : {"", "-games 1", "-noswap"}) {
    const int rounds = format == "-games 1" ? 14 : 7;
    const auto play = [&](int length) {
      return result(fmt::format("{} {} -rounds {} -event e{}", from_book, format, length, ++event));
    };
    const Json once = play(rounds);
    const Json again = play(rounds * 5 / 2);
    SCOPED_TRACE(format);
    EXPECT_EQ(once["match"]["counts"], again["match"]["counts"]);
    expect_same(once["match"], again["match"], {"elo", "elo_error95", "los"});
    expect_same(once["ratings"]["players"][0], again["ratings"]["players"][0], {"elo", "error95"});
  }
}

TEST_F(Verdicts, APositionThatABookRepeatsCountsOnce) {
  dir.write("repeats.txt", "a1a2\na1a2\na1a2\n" + read_file(dir / "book.txt"));
  expect_same(result(from_book + "-rounds 7")["match"],
              result(fixed_match() + "-openings repeats.txt -rounds 10")["match"],
              {"elo", "elo_error95", "los"});
}

TEST_F(Verdicts, CopiesInAnotherEventOrInPgnAddNothing) {
  arena(from_book + "-rounds 7 -event a", 0);
  arena(from_book + "-rounds 3 -event b", 0);
  expect_same(answer("sprt -event a elo0=0 elo1=5"), answer("sprt -event b a elo0=0 elo1=5"),
              {"llr", "elo", "elo_error95", "los"});
  arena("export -o all.pgn", 0);
  for (const char* all : {"ratings", "ratings -pgn all.pgn"}) {
    expect_same(answer("ratings -event a")["players"][0], answer(all)["players"][0],
                {"elo", "error95"});
  }
}

TEST_F(Verdicts, OnePairPlayedOverAndOverGivesNoCertainty) {
  const Json match =
      result(fixed_match("style=greedy") + "-openings plies=0 -rounds 20 -event e")["match"];
  ASSERT_GT(match["elo"], 100);
  EXPECT_EQ(match["los"], 0.75);
  expect_same(match, answer("sprt -event e elo0=0 elo1=5"), {"elo", "elo_error95", "los"});
}

TEST_F(Verdicts, CopiesByChanceStayInTheScoreAndWidenTheInterval) {
  for (const char* games : {"1", "2"}) {
    const Json run = result("run" + mock("a") + mock("b") +
                            "-each depth=1 -variant xifu-tiaojing -openings plies=0 -srand 1 "
                            "-rounds 150 -games " +
                            games);
    const Json& match = run["match"];
    ASSERT_LT(run["distinct_games"], run["games"].get<int>() - 30);
    const double score = (match["wins"].get<double>() + match["draws"].get<double>() / 2) /
                         run["games"].get<double>();
    EXPECT_NEAR(ratings::expected_score(match["elo"]), score, 0.001);
    EXPECT_LT(match["effective_games"], run["distinct_games"]);
  }
}

TEST_F(Verdicts, ATestWithoutNewGamesStopsUndecidedEverywhere) {
  const Finished run = arena(from_book + "-sprt elo0=0 elo1=30 -event t -concurrency 2", 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("undecided and stuck: the players only repeat"),
                             HasSubstr("Left out: 100 games as copies")));
  EXPECT_THAT(arena("sprt -event t", 1).out, HasSubstr("Undecided: the players only repeat"));
  EXPECT_THAT(arena("list", 0).out, HasSubstr("finished, SPRT stuck"));
  EXPECT_THAT(arena("resume", 1).out, Not(HasSubstr("Started")));
}

TEST_F(Verdicts, RandomOpeningsThatCollideEndATestToo) {
  const Json test = result(fixed_match() + "-openings plies=1 -sprt elo0=0 elo1=30", 1)["sprt"];
  EXPECT_EQ(test["decision"], "continue");
  EXPECT_TRUE(test["stuck"].is_string());
}

TEST_F(Verdicts, AStoredVerdictIsJudgedAgain) {
  arena(from_book + "-sprt elo0=0 elo1=30 -rounds 5 -event t", 0);
  if (value("SELECT count(*) FROM pragma_table_info('sprts') WHERE name = 'verdict'") == "1")
    query("UPDATE sprts SET verdict = 'H1', pairs = 5, llr = 3");
  EXPECT_EQ(answer("list")["events"][0]["sprt"], "continue");
  EXPECT_THAT(arena("resume", 0).out, HasSubstr("is undecided"));
}

TEST_F(Verdicts, ATestOfForfeitsHasNoVerdictAndStatesThem) {
  const std::string crashing = "fault=exit at=3";
  for (const int side : {0, 1}) {
    const std::string event = fmt::format("-event t{}", side);
    const Json run = result(fixed_match(side == 0 ? crashing : "", side == 1 ? crashing : "") +
                                "-sprt elo0=0 elo1=100 " + event,
                            1);
    EXPECT_EQ(run["sprt"]["decision"], "continue");
    EXPECT_EQ(run["match"]["forfeits"][side], 20);
    EXPECT_EQ(answer("sprt " + event, 1)["forfeits"][side], 20);
  }
  EXPECT_THAT(arena("sprt -event t1", 1).out,
              HasSubstr("Forfeits: 0 by the first player, 20 by the second"));
}

TEST_F(Verdicts, OneForfeitOfTheBaselineCostsOnlyItsPair) {
  const std::string out =
      arena(fixed_match("style=greedy", "fault=exit at=3 once=marker") + "-sprt elo0=0 elo1=100", 0)
          .out;
  EXPECT_THAT(out, AllOf(HasSubstr("H1 was accepted"),
                         HasSubstr("Left out: 2 games for the second player's forfeits"),
                         HasSubstr("Forfeits: 0 by the first player, 1 by the second")));
}

TEST_F(Verdicts, TheCommandToGoOnExpectsTheSameVerdict) {
  EXPECT_THAT(arena(strong + "-event t -expect H1 -worker cmd=false", 1).err,
              HasSubstr("resume -db results.db -event t -expect H1"));
}

TEST_F(Verdicts, AnotherVerdictThanTheExpectedOneIsStatusThree) {
  arena(strong + "-event t -rounds 1 -expect H1", 3);
  arena(strong + "-event t -expect H1", 0);
  arena("resume -expect H0", 3);
  arena("resume", 0);
  arena("sprt -event t -expect H1", 0);
  arena("sprt -event t -expect H0", 3);
  arena("sprt -counts 1,2,3 elo0=0 elo1=5 -expect H1", 3);
  EXPECT_THAT(arena("sprt -event t -expect H2", 2).err, HasSubstr("H1 or H0"));
  EXPECT_THAT(arena(fixed_match() + "-expect H1", 2).err, HasSubstr("-expect needs -sprt"));
}

TEST_F(Verdicts, ATestWithoutACapAnnouncesNoTotal) {
  EXPECT_EQ(lines_starting(arena(strong, 0).out, "Started").at(0), "Started game 1 (new vs old)");
}

}  // namespace
}  // namespace tiaojia::test
