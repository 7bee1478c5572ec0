#include "arena/tournament/schedule.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "arena/base/errors.hpp"

namespace tiaojia::arena {
namespace {

int pick(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

auto fields_of(const Fixture& game) {
  return std::tuple(game.number, game.pair, game.round, game.opening, game.variant, game.p1,
                    game.p2);
}

std::vector<Fixture> all_fixtures(const Schedule& schedule) {
  std::vector<Fixture> all;
  for (std::int64_t pair = 1; pair <= schedule.pairs(); ++pair) {
    for (const Fixture& game : schedule.games_of_pair(pair)) all.push_back(game);
  }
  return all;
}

void check_random_schedule() {
  const Format format{
      .kind = static_cast<Format::Kind>(pick(0, 1)), .seeds = pick(1, 2), .games = pick(1, 5)};
  const int variants = pick(1, 2);
  const Stage first{pick(3, 5), pick(1, 3)};
  const Stage last{first.players + pick(0, 2), first.rounds + pick(0, 2)};
  const Schedule schedule(format, variants, {first, last});
  const std::vector<Fixture> games = all_fixtures(schedule);
  RC_ASSERT(std::ssize(games) == schedule.games());

  std::map<std::tuple<int, int, int, std::int64_t>, int> meetings;
  for (std::int64_t number = 0; const Fixture& game : games) {
    RC_ASSERT(game.number == ++number);
    const auto [low, high] = std::minmax(game.p1, game.p2);
    RC_ASSERT(low < high && high < last.players);
    RC_ASSERT(!format.is_gauntlet() || (low < format.seeds && high >= format.seeds));
    ++meetings[{low, high, game.variant, game.round}];
  }
  const int pairings = format.is_gauntlet() ? format.seeds * (last.players - format.seeds)
                                            : last.players * (last.players - 1) / 2;
  RC_ASSERT(std::ssize(meetings) == pairings * variants * last.rounds);
  for (const auto& [meeting, count] : meetings) RC_ASSERT(count == format.games);

  for (const Fixture& game : all_fixtures(Schedule(format, variants, {first}))) {
    RC_ASSERT(fields_of(game) == fields_of(games[game.number - 1]));
  }
  const int count = pick(1, 7);
  const Shard shard{pick(1, count), count};
  const auto held = [&](const Fixture& game) { return shard.holds(game.pair); };
  RC_ASSERT(schedule.games_in(shard) == std::ranges::count_if(games, held));
}

TEST(Schedule, IsCompleteAndAnExtensionOnlyAppends) {
  EXPECT_TRUE(rc::check(check_random_schedule));
}

TEST(Schedule, ReachesTheEndOfAHugeEventAtOnce) {
  const Schedule schedule({}, 2, {{40, max_rounds}});
  EXPECT_EQ(
      fields_of(schedule.games_of_pair(schedule.pairs()).back()),
      std::tuple(3120 * max_rounds, 1560 * max_rounds, max_rounds, max_rounds - 1, 1, 39, 38));
  EXPECT_THROW(Schedule({}, 18, {{max_players, max_rounds}}), UsageError);
}

}  // namespace
}  // namespace tiaojia::arena
