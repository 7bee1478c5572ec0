#include <csignal>
#include <nlohmann/json.hpp>

#include "arena/base/words.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Tuning = ArenaTest;

nlohmann::json last_json_line(const Finished& run) {
  return nlohmann::json::parse(lines_of(run.out).back());
}

std::string poorly_started_tuning(int rounds) {
  return "tune" + mock("m", "best=20,75,40") +
         "depth=1 option.P1=90 option.P2=10 option.P3=95 -param P1=0..100 p2=0..100 P3=0..100 "
         "-resign movecount=1 score=500 -openings plies=4 -srand 1 -event t -rounds " +
         std::to_string(rounds);
}

TEST_F(Tuning, FindsHiddenValuesFromAPoorStartThroughAKill) {
  const std::string line = poorly_started_tuning(1000) + " -json";
  Child killed(arena_command(line), dir.path());
  for (int game = 0; game < 300; ++game) killed.read_line();
  killed.signal(SIGKILL);
  killed.wait();
  ASSERT_LT(std::stoi(value("SELECT count(*) FROM results")), 2000);

  const auto result = last_json_line(arena("resume -json -concurrency 2", 0));
  EXPECT_EQ(result["games"], 2000);
  EXPECT_NEAR(result["params"]["P1"], 20, 8);
  EXPECT_NEAR(result["params"]["P2"], 75, 8);
  EXPECT_NEAR(result["params"]["P3"], 40, 8);
  EXPECT_DOUBLE_EQ(result["path"][0]["params"]["P1"], 90);
  EXPECT_THAT(arena("ratings").out, Not(HasSubstr("@tuning")));

  const std::string command = result["command"];
  ASSERT_THAT(command, testing::StartsWith("tiaojia-arena run"));
  const auto test = last_json_line(arena(command.substr(command.find(' ')) + " -srand 1 -json", 0));
  EXPECT_EQ(test["sprt"]["decision"], "H1");
  EXPECT_EQ(test["match"]["player"], "m-tuned");
}

TEST_F(Tuning, TakesOnePathAtAnyConcurrency) {
  const Finished alone = arena(poorly_started_tuning(100) + " -db alone.db", 0);
  EXPECT_THAT(alone.out, AllOf(ContainsRegex("P2 +0..100 +10 "), HasSubstr("Use: option.P1=")));
  arena(poorly_started_tuning(100) + " -concurrency 3", 0);
  EXPECT_EQ(games_in("results.db"), games_in("alone.db"));
  EXPECT_NE(arena(poorly_started_tuning(200)).status, 0);
}

TEST_F(Tuning, ASpinStaysWholeAndADefaultOutsideTheRangeIsNamed) {
  const Finished run =
      arena("tune -engine cmd=tiaojia depth=1 -param Skill=0.0..1e1 -rounds 4 -maxmoves 2", 0);
  EXPECT_THAT(run.out, ContainsRegex("Use: option.Skill=[0-9]+\n"));
  EXPECT_THAT(run.err, HasSubstr("its default, '20', is not in that range, so 5 is the start"));
}

TEST_F(Tuning, StopsWhenAValueIsRefused) {
  const Finished run = arena("tune -engine cmd=tiaojia depth=1 -param TablePath=1..2 -rounds 2", 1);
  EXPECT_THAT(run.err, ContainsRegex("stay unplayed: .*reports error"));
  EXPECT_THAT(run.out, Not(HasSubstr("Use:")));
}

TEST_F(Tuning, RefusesWhatItCannotTune) {
  for (const auto& [words, cause] : {std::pair("-param P9=0..9", "no such option"),
                                     {"-param P1=0..101", "the most is 100"},
                                     {"-param P1=5..5", "LOW must be less"},
                                     {"-param P1=5", "NAME=LOW..HIGH"},
                                     {"-param P1=0...50", "NAME=LOW..HIGH"},
                                     {"-param P1=0.5..9", "whole numbers"},
                                     {"-param P1=0..5 p1=0..9", "twice"},
                                     {"-param Variant=0..5", "try sweep="},
                                     {"option.P1=9 -param P1=0..5", "not a number in that range"},
                                     {"sweep=nodes:1,2 -param P1=0..5", "one -engine"},
                                     {"", "-param"}}) {
    EXPECT_THAT(arena("tune" + mock("m", "best=1") + "depth=1 " + words, 2).err, HasSubstr(cause));
  }
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

}  // namespace
}  // namespace tiaojia::test
