#include <fmt/format.h>

#include "tests/arena/support/arena_folder.hpp"
#include "tests/arena/support/stored_games.hpp"

namespace tiaojia::test {
namespace {

using SprtCommand = ArenaFolder;

TEST_F(SprtCommand, AgreesWithFishtest) {
  const json cases = json::parse(read_file(vector_path("sprt.json"))).at("cases");
  ASSERT_FALSE(cases.empty());
  for (const json& expected : cases) {
    Arguments words = {"sprt", "-counts", expected.at("counts").dump()};
    for (const char* key : {"elo0", "elo1", "alpha", "beta"}) {
      if (expected.contains(key)) words.push_back(fmt::format("{}={}", key, expected[key].dump()));
    }
    words.push_back("model=" + expected.at("model").get<std::string>());
    const json result = json_output(words);
    EXPECT_TRUE(result["llr"].is_number());
    for (const char* key :
         {"llr", "lower_bound", "upper_bound", "elo", "elo_error95", "los", "nelo"}) {
      if (expected.value(key, json()).is_null()) continue;
      EXPECT_NEAR(result.at(key), expected[key], 1e-5) << key << " of " << expected;
    }
  }
}

TEST_F(SprtCommand, PrintsTheModelAndTheDecision) {
  const std::string text = output({"sprt", "elo0=0", "-counts", "20,310,1200,480,25", "elo1=5"});
  EXPECT_THAT(text,
              HasSubstr("Games: 4070, Ptnml(0-2): [20, 310, 1200, 480, 25]\nElo: 15.38 +/- "));
  EXPECT_THAT(text, HasSubstr("(-2.94, 2.94) [0.00, 5.00] in normalized Elo\nH1 is accepted\n"));
  for (const char* counts : {"0,0,0,0,0", "0,0,50,0,0", "0,0,0,0,50", "50,0,0", "0,1,0"}) {
    EXPECT_THAT(output({"sprt", "-counts", counts, "elo0=0", "elo1=5"}),
                Not(testing::ContainsRegex("nan|inf|\\+/- 0\\.00")));
  }
}

TEST_F(SprtCommand, AddsUpThePairsOfBatches) {
  const StoredEvent first{.name = "batch1", .pairs = 20};
  const StoredEvent second{
      .name = "batch2", .uid = "2", .first = first.second, .second = first.first, .seed = 2};
  std::vector<int> counts(5);
  for (const StoredEvent* event : {&first, &second}) {
    event->write(folder / "results.db");
    for (int pair = 1; pair <= event->pairs; ++pair) {
      int points = 0;
      bool is_void = false;
      for (const int number : {2 * pair - 1, 2 * pair}) {
        const arena::GameRecord game = event->game(number);
        const int result = static_cast<int>(game.result);
        const int ours = (number % 2 == 1) == (event == &first) ? result : 2 - result;
        points += ours;
        is_void |= ours == 2 && is_forfeit(game.reason);
      }
      if (!is_void) ++counts[points];
    }
  }
  const json result = json_output({"sprt", "-event", "batch1", "batch2", "elo0=0", "elo1=5"});
  EXPECT_EQ(result["counts"], json(counts));
  EXPECT_EQ(result["player"], "new");
  StoredEvent{.name = "other", .uid = "3", .first = {.name = "third"}}.write(folder / "results.db");
  EXPECT_THAT(failure(1, {"sprt", "-event", "batch1", "other", "elo0=0", "elo1=5"}),
              HasSubstr("different players"));
}

TEST_F(SprtCommand, NamesAWrongSetting) {
  for (const auto& [words, cause] : {std::pair{Arguments{"1,2,3,4", "elo0=0", "elo1=5"}, "not 4"},
                                     {{"1,-2,3", "elo0=0", "elo1=5"}, "-counts"},
                                     {{"1,2,3", "elo0=0"}, "elo1="},
                                     {{"1,2,3", "elo0=5", "elo1=0"}, "elo0"},
                                     {{"1,2,3", "elo0=0", "elo1=5", "alpha=2"}, "alpha"},
                                     {{"1,2,3", "elo0=0", "elo1=5", "model=x"}, "logistic"},
                                     {{"1,2,3", "elo0=0", "elo1=5", "alfa=0.1"}, "alfa"}}) {
    Arguments command = {"sprt", "-counts"};
    command.insert(command.end(), words.begin(), words.end());
    EXPECT_THAT(failure(2, command), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace tiaojia::test
