// Seeded simulations: how often does a test accept H1 between players of equal strength?
#include <gtest/gtest.h>

#include <iostream>
#include <map>
#include <string_view>

#include "arena/standings/match_count.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

struct SimulatedTest {
  int book = 0;          ///< 0 for one that never runs out.
  double variation = 0;  ///< The chance that a game departs from its opening's usual one.
  double crashes = 0;    ///< The chance that the baseline crashes in a game.
  double crashes_when_winning = 0;
  double lead = 0;  ///< The candidate's, in expected score.
};

/// The opening decides 30% of the pairs, and half of the other games are drawn.
GameSummary simulated_game(const SimulatedTest& test, std::uint64_t seed, int number,
                           Random& chance) {
  const int pair = (number + 1) / 2;
  const bool candidate_first = number % 2 == 1;
  Random opening(seed + (test.book > 0 ? pair % test.book : pair));
  const bool decided = opening.fraction() < 0.3;
  std::uint64_t line = scramble(opening.next() + (candidate_first ? 1 : 0));
  if (chance.fraction() < test.variation) line = chance.next();
  const double luck = Random(line).fraction() + test.lead;
  int half_points = luck > 0.75 ? 2 : luck > 0.25 ? 1 : 0;
  if (decided) half_points = candidate_first ? 2 : 0;
  const bool crashed =
      chance.fraction() < test.crashes + (half_points == 0 ? test.crashes_when_winning : 0);
  if (crashed) half_points = 2;
  return {.number = number,
          .pair = pair,
          .p1 = candidate_first ? 1 : 2,
          .p2 = candidate_first ? 2 : 1,
          .result = static_cast<GameResult>(candidate_first ? half_points : 2 - half_points),
          .reason = crashed ? EndReason::crash : EndReason::captured,
          .line = crashed ? chance.next() : line};
}

/// How many tests end with each verdict.
std::map<std::string_view, int> simulate_tests(const SimulatedTest& test, int tests = 1000) {
  EventRecord event;
  event.players = {{.id = 1}, {.id = 2}};
  event.sprt = {.elo0 = 0, .elo1 = 30};
  std::map<std::string_view, int> verdicts;
  Random chance(1);
  for (int run = 0; run < tests; ++run) {
    MatchCount count(event);
    const std::uint64_t seed = chance.next();
    for (int number = 1; !count.verdict().is_final(); ++number)
      count.add(simulated_game(test, seed, number, chance));
    ++verdicts[count.verdict().name()];
  }
  for (const auto& [name, count] : verdicts) std::cout << name << ": " << count << '\n';
  return verdicts;
}

TEST(FalsePasses, WithALongBook) {
  auto verdicts = simulate_tests({});
  EXPECT_LE(verdicts["H1"], 65);
  EXPECT_EQ(verdicts["stuck"], 0);
}

TEST(FalsePasses, WithABookOf200AndDeterministicPlayers) {
  EXPECT_LE(simulate_tests({.book = 200})["H1"], 65);
}

TEST(FalsePasses, WithABookOf200AndPlayersWhoSeldomVary) {
  EXPECT_LE(simulate_tests({.book = 200, .variation = 0.1})["H1"], 65);
}

TEST(FalsePasses, WithABaselineThatSometimesCrashes) {
  EXPECT_LE(simulate_tests({.crashes = 0.05})["H1"], 65);
}

TEST(FalsePasses, WithABaselineThatCrashesOnlyWhenItIsWinning) {
  EXPECT_LE(simulate_tests({.crashes_when_winning = 0.1})["H1"], 65);
}

TEST(TruePasses, AClearGainPassesThoughTheBaselineSometimesCrashes) {
  EXPECT_GE(simulate_tests({.crashes = 0.02, .lead = 0.07}, 100)["H1"], 90);
}

}  // namespace
}  // namespace tiaojia::arena
