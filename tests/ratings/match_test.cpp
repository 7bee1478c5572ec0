#include "ratings/match.hpp"

#include <gtest/gtest.h>

#include <random>

#include "ratings/match_estimate.hpp"
#include "ratings/rating_list.hpp"

namespace tiaojia::ratings {
namespace {

// Feeds the same pairs to a match and to a rating list.
struct BothCounts {
  Match match;
  std::vector<Game> games;

  // A game's result follows from its line.
  void add_pair(std::uint64_t as_first, std::uint64_t as_second) {
    const std::uint64_t pair = games.size() / 2 + 1;
    for (const Index side : {0, 1}) {
      const std::uint64_t line = side == 0 ? as_first : as_second;
      const auto result = static_cast<std::uint8_t>(line % 3);
      games.push_back({side, 1 - side, 0, result, pair, line});
      match.add({{line, side == 0, side == 0 ? result : 2 - result},
                 false,
                 0,
                 static_cast<std::int64_t>(pair)});
    }
  }
  MatchEstimate estimate() const { return estimate_match(match.totals().evidence); }
  Difference listed() const { return RatingList(games, 2, 1, {{}, 0}).difference(0, 1).value(); }
};

TEST(Copies, NeverNarrowAnIntervalAndTheListAgreesWithTheMatch) {
  std::mt19937_64 random(1);
  for (int run = 0; run < 60; ++run) {
    BothCounts counts;
    for (int pair = 0; pair < 300; ++pair) counts.add_pair(random(), random());
    // In half of the runs a pair with one copy shows that the players use chance.
    if (run % 2 == 1) counts.add_pair(counts.games[0].content, random());
    const MatchEstimate before = counts.estimate();
    const std::vector<Game> first = counts.games;
    for (int copies = 1 + static_cast<int>(random() % 400); copies > 0;) {
      const Game* pair = &first[2 * (random() % 300)];
      if (run % 4 > 1 && pair[0].half_points != pair[1].half_points) continue;
      counts.add_pair(pair[0].content, pair[1].content);
      --copies;
    }
    const MatchEstimate after = counts.estimate();
    // The pair with one copy has already widened `before` a little.
    EXPECT_GE(after.elo_error95, before.elo_error95 * 0.998) << run;
    if (run % 2 == 0) {
      EXPECT_EQ(after.elo, before.elo);
    }
    EXPECT_NEAR(counts.listed().elo, after.elo, 0.01) << run;
    EXPECT_NEAR(counts.listed().error95 / after.elo_error95, 1, 0.02) << run;
  }
}

TEST(Copies, ByChanceDoNotBiasTheScore) {
  std::mt19937_64 random(2);
  BothCounts counts;
  // Half of its games are one quick win, and the others are rare and level on average.
  const auto line = [&](std::uint64_t win) { return random() % 2 == 0 ? win : random(); };
  for (int pair = 0; pair < 5000; ++pair) counts.add_pair(line(2), line(3));
  EXPECT_NEAR(counts.estimate().score, 0.75, 0.015);
  EXPECT_NEAR(counts.listed().elo, counts.estimate().elo, 0.01);
}

TEST(SprtWatch, StopsWhereTheExactTestDoes) {
  std::mt19937_64 random(3);
  for (int run = 0; run < 40; ++run) {
    const SprtSettings settings{
        .elo0 = run % 3 == 0 ? -20.0 : 0,
        .elo1 = 40,
        .model = run % 2 == 0 ? SprtModel::normalized : SprtModel::logistic};
    const std::uint64_t level_percent = std::array{0, 50, 90, 99, 100}.at(run % 5);
    SprtWatch watch(settings);
    std::vector<double> counts(5);
    for (SprtDecision exact = SprtDecision::undecided; exact == SprtDecision::undecided;) {
      ++counts[random() % 100 < level_percent ? 2 : random() % 5];
      exact = sprt(counts, settings).decision;
      ASSERT_EQ(watch.decide(counts), exact) << run;
    }
  }
}

}  // namespace
}  // namespace tiaojia::ratings
