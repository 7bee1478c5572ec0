#include <nlohmann/json.hpp>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class PairCount : public ArenaTest {
 protected:
  const std::string match = "run" + mock("a", "style=greedy") + mock("b") +
                            "-each depth=1 -variant madelinette -srand 1 ";
};

TEST_F(PairCount, ARunAndSprtAgreeAndSayWhatTheyLeaveOut) {
  const std::string run = arena(match + "-event odd -games 3 -rounds 12 -ratinginterval 0", 0).out;
  const std::string test = arena("sprt -event odd elo0=0 elo1=5", 0).out;
  const auto estimate = [](const std::string& out) {
    const std::string line = lines_starting(out, "Elo:").at(0);
    return line.substr(0, line.find(','));
  };
  EXPECT_EQ(estimate(run), estimate(test));
  EXPECT_THAT((Rows{run, test}), Each(HasSubstr("Left out: 12 games")));

  arena(match + "-event single -games 1 -rounds 5", 0);
  const auto both =
      nlohmann::json::parse(arena("sprt -json -event odd single elo0=0 elo1=5", 0).out);
  EXPECT_EQ(both["left_out"], 17);
}

TEST_F(PairCount, EveryBlockOnAPipeHasTwiceAsManyGamesAsPairs) {
  const std::string out =
      arena(match + "-games 3 -rounds 6 -concurrency 4 -ratinginterval 1", 0).out;
  const Rows games = lines_starting(out, "Games: ");
  const Rows pairs = lines_starting(out, "Ptnml(0-2): [");
  ASSERT_GE(games.size(), 5U);
  ASSERT_EQ(games.size(), pairs.size());
  for (std::size_t block = 0; block < games.size(); ++block) {
    const std::string& line = pairs[block];
    int sum = 0;
    for (const int count : nlohmann::json::parse(line.substr(12, line.find(']') - 11)))
      sum += count;
    EXPECT_EQ(std::stoi(games[block].substr(7)), 2 * sum);
  }
}

TEST_F(PairCount, ALevelMatchHasNoNegativeZero) {
  const std::string level = quick_match() + "-each option.Seed=1 -rounds 3 -sprt elo0=0 elo1=0.01 ";
  for (const std::string& command :
       {level + "-event e", level + "-output format=cutechess", level + "-json",
        std::string("ratings -csv"), std::string("ratings -json"), std::string("sprt -event e"),
        std::string("sprt -event e -json")}) {
    EXPECT_THAT(arena(command, 0).out, Not(ContainsRegex("-0\\.0+[^0-9]"))) << command;
  }
}

}  // namespace
}  // namespace tiaojia::test
