#include "ratings/rating_list.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

struct Results {
  // Games that `first` started and won, drew and lost.
  Results& add(Index first, Index second, int wins, int draws, int losses, Index variant = 0) {
    games.insert(games.end(), wins, {first, second, variant, 2});
    games.insert(games.end(), draws, {first, second, variant, 1});
    games.insert(games.end(), losses, {first, second, variant, 0});
    players = std::max({players, first + 1, second + 1});
    variants = std::max(variants, variant + 1);
    return *this;
  }
  // The same results for `one` on both sides.
  Results& match(Index one, Index other, int wins, int draws, int losses) {
    return add(one, other, wins, draws, losses).add(other, one, losses, draws, wins);
  }
  RatingList rate(const RatingOptions& options = {}) const {
    return {games, players, variants, options};
  }

  std::vector<Game> games;
  Index players = 0;
  Index variants = 1;
};

double elo_of_odds(double odds) { return 400 * std::log10(odds); }

TEST(RatingList, GivesAMatchItsClosedForm) {
  const RatingList list = Results().match(0, 1, 3000, 0, 1000).rate();
  EXPECT_NEAR(list.players()[0].elo, elo_of_odds(3) / 2, 1e-7);
  const double error95 = z95 * elo_per_logit / std::sqrt(8000 * 0.75 * 0.25);
  EXPECT_NEAR(list.difference(0, 1)->error95, error95, 0.01);
  EXPECT_NEAR(list.players()[1].error95, error95 / 2, 0.01);
}

TEST(RatingList, FitsAnAdvantageForEachVariant) {
  Results results;
  results.add(0, 1, 30, 0, 10).add(1, 0, 30, 0, 10).add(0, 1, 10, 0, 20, 1).add(0, 1, 5, 0, 0, 2);
  const auto advantages = results.rate().advantages();
  EXPECT_NEAR(advantages[0].elo, elo_of_odds(3), 45);
  EXPECT_TRUE(advantages[1].fitted) << "never swapped, but the first variant fixes the ratings";
  EXPECT_LT(advantages[1].elo, -100);
  EXPECT_FALSE(advantages[2].fitted);
}

TEST(RatingList, HoldsAnAdvantageThatCannotBeFitted) {
  for (const Results& results :
       {Results().add(0, 1, 6, 2, 2), Results().add(0, 1, 5, 0, 0).add(1, 0, 5, 0, 0),
        Results().add(0, 1, 5, 0, 0).add(1, 0, 0, 5, 0)}) {
    const Advantage advantage = results.rate().advantages()[0];
    EXPECT_FALSE(advantage.fitted);
    EXPECT_EQ(advantage.elo, 0);
  }
  const Results circle = Results().add(0, 1, 2, 0, 1).add(1, 2, 2, 0, 1).add(2, 0, 2, 0, 1);
  EXPECT_NEAR(circle.rate().advantages()[0].elo, elo_of_odds(2), 1e-6);
}

TEST(RatingList, ScoresASweepAsIfOneMoreGameWereDrawn) {
  const RatingList list =
      Results().match(0, 1, 50, 0, 0).match(1, 2, 5, 0, 0).match(0, 2, 5, 0, 0).rate();
  EXPECT_NEAR(list.difference(0, 1)->elo, elo_of_odds(100.5 / 0.5), 1e-6);
  EXPECT_NEAR(list.difference(1, 2)->elo, elo_of_odds(10.5 / 0.5), 1e-6);
  EXPECT_TRUE(list.difference(0, 1)->bound);
  EXPECT_EQ(list.players()[0].bound, Bound::at_least);
  EXPECT_EQ(list.players()[1].bound, Bound::between);
  EXPECT_EQ(list.players()[2].bound, Bound::at_most);
}

TEST(RatingList, ASweptPlayerDoesNotDisturbTheOthers) {
  Results results = Results().match(0, 1, 30, 10, 10).match(1, 2, 20, 20, 10);
  const RatingList before = results.rate();
  const RatingList after = results.match(0, 3, 5, 0, 0).match(2, 3, 90, 0, 0).rate();
  EXPECT_NEAR(after.difference(0, 2)->elo, before.difference(0, 2)->elo, 1e-6);
  EXPECT_NEAR(after.players()[0].error95, before.players()[0].error95, 0.5);
  EXPECT_EQ(after.players()[0].bound, Bound::none);
  EXPECT_EQ(after.references()[0], Reference::main_tier_mean);
}

TEST(RatingList, KeepsGroupsApartUnlessAnchorsJoinThem) {
  const Results results = Results().match(0, 1, 3, 0, 1).match(2, 3, 2, 0, 1).match(3, 4, 1, 1, 1);
  const RatingList apart = results.rate();
  EXPECT_EQ(apart.players()[0].group, 1U);
  EXPECT_EQ(apart.players()[0].next, 1U);
  EXPECT_FALSE(apart.difference(0, 2));
  const RatingList joined = results.rate({{{1, 2000}, {3, 1000}}, {}});
  EXPECT_NEAR(joined.difference(0, 2)->elo, 1000 + elo_of_odds(3) - elo_of_odds(2), 1e-6);
  EXPECT_EQ(joined.players()[1].error95, 0);
}

TEST(RatingList, DrawsAloneGiveABarThatNarrowsWithTheGames) {
  const PlayerRating few = Results().match(0, 1, 0, 5, 0).rate().players()[0];
  const PlayerRating many = Results().match(0, 1, 0, 500, 0).rate().players()[0];
  EXPECT_EQ(few.elo, 0);
  EXPECT_GT(few.error95, 15);
  EXPECT_NEAR(many.error95, few.error95 / 100, 0.01);
}

TEST(RatingList, CopiesOfAGameAddNoCertainty) {
  Results distinct = Results().match(0, 1, 2, 1, 1);
  Results copied;
  for (int copy = 0; copy < 100; ++copy) {
    copied.match(0, 1, 2, 1, 1);
    for (int i = 1; i <= 8; ++i) copied.games[copy * 8 + i - 1].content = i;
  }
  EXPECT_EQ(copied.rate().copy_count(), 792U);
  EXPECT_NEAR(copied.rate().players()[0].error95 / distinct.rate().players()[0].error95, 1, 0.05);
}

TEST(RatingList, AThinLinkBetweenWellKnownPlayersStaysUncertain) {
  const RatingList list =
      Results().match(0, 1, 500, 0, 500).match(2, 3, 500, 0, 500).match(1, 2, 0, 1, 0).rate();
  EXPECT_GT(list.difference(0, 3)->error95, 300);
  EXPECT_LT(list.difference(0, 1)->error95, 20);
}

TEST(RatingList, RefusesInputBeyondItsLimits) {
  const Results results = Results().match(0, 1, 1, 1, 1);
  EXPECT_THROW(RatingList({}, max_players + 1, 1), std::invalid_argument);
  EXPECT_THROW(results.rate({{}, std::nan("")}), std::invalid_argument);
  EXPECT_THROW(results.rate({{{0, 1e9}}, {}}), std::invalid_argument);
  EXPECT_THROW(results.rate({{{0, 1}, {0, 2}}, {}}), std::invalid_argument);
  EXPECT_THROW(Results().add(1, 1, 1, 0, 0).rate(), std::invalid_argument);
}

Results any_results() {
  Results results;
  const Index players = *rc::gen::inRange(2, 9);
  const auto count = [] { return *rc::gen::element(0, 0, 0, 1, 1, 2, 60); };
  for (int left = *rc::gen::inRange(1, 14); left > 0; --left) {
    const Index first = *rc::gen::inRange<Index>(0, players);
    const Index second = (first + *rc::gen::inRange<Index>(1, players)) % players;
    results.add(first, second, count(), count() / 2, count(), *rc::gen::element(0, 0, 1));
  }
  return results;
}

// At the maximum, and only there, everyone's points are those that the ratings predict.
TEST(RatingList, IsTheMaximumWithinTiersAndPutsSweepersAbove) {
  EXPECT_TRUE(rc::check([] {
    const Results results = any_results();
    RatingOptions options;
    if (*rc::gen::element(false, false, true)) options.advantage = *rc::gen::element(-2000, 0, 35);
    if (*rc::gen::element(false, true)) options.anchors.push_back({0, 2800});
    if (*rc::gen::element(false, true)) options.anchors.push_back({1, 1500});
    const RatingList list = results.rate(options);

    std::vector<double> surplus(results.players + results.variants);
    for (const Game& game : results.games) {
      const PlayerRating& first = list.players()[game.first];
      const PlayerRating& second = list.players()[game.second];
      RC_ASSERT(std::isfinite(first.elo + first.error95 + first.los));
      RC_ASSERT(first.anchored == (first.error95 == 0));
      if (first.tier != second.tier) {
        RC_ASSERT(game.half_points == (first.elo > second.elo ? 2 : 0));
        continue;
      }
      const Advantage& advantage = list.advantages()[game.variant];
      const double miss =
          game.half_points / 2.0 - expected_score(first.elo - second.elo + advantage.elo);
      surplus[game.first] += first.anchored ? 0 : miss;
      surplus[game.second] -= second.anchored ? 0 : miss;
      surplus[results.players + game.variant] += advantage.fitted ? miss : 0;
    }
    for (const double points : surplus) RC_ASSERT(std::abs(points) < 1e-6);
  }));
}

}  // namespace
}  // namespace tiaojia::ratings
