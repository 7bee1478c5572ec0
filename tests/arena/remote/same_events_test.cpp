// With deterministic engines an event ends as it does on one machine, whatever befalls its workers.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/support/random.hpp"
#include "tests/arena/remote/workers.hpp"

namespace tiaojia::test {
namespace {

class KilledWorkers : public Workers {
 protected:
  KilledWorkers() { cache_mock(); }

  /// Each of two workers is killed after a random number of its messages, which counts the same on
  /// a slow machine as on a quick one. It then comes back for good.
  std::string mortal_workers() const {
    Random random(
        arena::short_digest(testing::UnitTest::GetInstance()->current_test_info()->name()));
    std::string words;
    for (const char* name : {"east", "west"}) {
      words += worker(name, fmt::format("[ -e {0}.died ] && exec {1}\ntouch {0}.died\n"
                                        "exec {1} > >(sed -u {2}q; kill -9 $$)",
                                        name, serve(), 4 + random.below(8)));
    }
    return words + "slots=2";
  }

  /// Returns the output on one machine, and that with workers.
  std::pair<std::string, std::string> play_twice(const std::string& event) const {
    const std::string alone = arena(event + " -event e -srand 1 -db alone.db", 0).out;
    const Finished spread = arena(event + " -event e -srand 1" + mortal_workers(), 0);
    EXPECT_THAT(spread.err, HasSubstr("failed, and is tried again"));
    EXPECT_THAT(split_pairs(), IsEmpty());
    return {alone, spread.out};
  }

  void expect_same_games(const std::string& event) const {
    play_twice(event);
    EXPECT_GE(games_in("alone.db").size(), 16U);
    EXPECT_EQ(games_in("results.db"), games_in("alone.db"));
  }

  static std::string field() {
    return "run -each depth=1 -variant wulu -maxmoves 8 winner=material" + mock("a") +
           mock("b", "style=greedy") + mock("c") + mock("d", "style=greedy");
  }
};

TEST_F(KilledWorkers, ARoundRobinHasTheSameGames) { expect_same_games(field() + "-rounds 2"); }

TEST_F(KilledWorkers, AGauntletHasTheSameGames) {
  expect_same_games(field() + "-tournament gauntlet -rounds 2 -games 3");
}

TEST_F(KilledWorkers, ASwissHasTheSameGames) {
  expect_same_games(field() + "-tournament swiss -rounds 2 -games 4");
}

TEST_F(KilledWorkers, AKnockoutHasTheSameGames) {
  expect_same_games(field() + "-tournament knockout -games 6");
}

TEST_F(KilledWorkers, ATuningHasTheSameGames) {
  expect_same_games(
      "tune" + mock("m", "best=20") +
      "depth=1 -param P1=0..100 -rounds 12 -variant wulu -openings random -maxmoves 8 "
      "-resign movecount=1 score=500");
}

TEST_F(KilledWorkers, APlacingHasTheSameGames) {
  arena(field() + "-rounds 2 -srand 2 -db alone.db", 0);
  std::filesystem::copy_file(dir / "alone.db", dir / "results.db");
  play_twice("place -error 1 -rounds 8" + mock("new") + "depth=1");
  const std::string games = "SELECT * FROM results WHERE event = 'e' ORDER BY game";
  EXPECT_EQ(query(games).size(), 16U);
  EXPECT_EQ(query(games), query(games, "alone.db"));
}

TEST_F(KilledWorkers, ATestHasTheSameVerdictAfterTheSameGames) {
  const auto [alone, spread] = play_twice(
      "run -json -sprt elo0=0 elo1=100 -each depth=1 -variant wulu -openings random "
      "-maxmoves 8 winner=material" +
      mock("new", "style=greedy") + mock("old"));
  const auto expected = nlohmann::json::parse(lines_of(alone).back());
  const auto result = nlohmann::json::parse(lines_of(spread).back());
  EXPECT_EQ(expected["sprt"]["decision"], "H1");
  EXPECT_EQ(result["sprt"], expected["sprt"]);
  EXPECT_EQ(result["match"]["counts"], expected["match"]["counts"]);
}

TEST_F(KilledWorkers, AnExamHasTheSameAnswers) {
  const auto [alone, spread] = play_twice("exam -json -variant wulu -positions 12 -each depth=1" +
                                          mock("a") + mock("b", "style=greedy"));
  EXPECT_EQ(value("SELECT count(*) FROM answers"), "24");
  EXPECT_EQ(spread, alone);
}

TEST_F(KilledWorkers, AnExamOfWinsHasTheSameGames) {
  const auto [alone, spread] = play_twice("exam -json -task wins -variant mu-torere -positions 12" +
                                          mock("a") + mock("b") + "-each depth=1");
  EXPECT_EQ(spread, alone);
  EXPECT_EQ(query("SELECT * FROM answers"), query("SELECT * FROM answers", "alone.db"));
}

TEST_F(KilledWorkers, AnExamOfExploitsHasTheSameLines) {
  const auto [alone, spread] =
      play_twice("exam -json -task exploit -variant mu-torere,madelinette" + mock("a") + mock("b") +
                 "-each depth=1");
  EXPECT_EQ(spread, alone);
  EXPECT_EQ(query("SELECT * FROM answers"), query("SELECT * FROM answers", "alone.db"));
}

}  // namespace
}  // namespace tiaojia::test
