#include "arena/schedulers/schedule.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "arena/base/errors.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

int pick(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

auto fields_of(const Job& game) {
  return std::tuple(game.number, game.pair, game.round, game.opening, game.variant, game.p1,
                    game.p2);
}

EventRecord event_of(const Format& format, int variants, const std::vector<Stage>& stages) {
  EventRecord event;
  event.format = format;
  event.variants.resize(variants);
  event.players.resize(stages.back().players);
  event.stages = stages;
  return event;
}

std::vector<Job> all_jobs(EventRecord event) {
  const auto scheduler = format_of(event).scheduler(event, {});
  std::vector<Job> all;
  for (std::vector<Job> jobs; !(jobs = scheduler->next_jobs()).empty();)
    all.insert(all.end(), jobs.begin(), jobs.end());
  return all;
}

void check_random_schedule() {
  const Format format{.kind = pick(0, 1) == 0 ? "roundrobin" : "gauntlet",
                      .seeds = pick(1, 2),
                      .games = pick(1, 5)};
  const int variants = pick(1, 2);
  const Stage first{pick(3, 5), pick(1, 3)};
  const Stage last{first.players + pick(0, 2), first.rounds + pick(0, 2)};
  const bool is_gauntlet = format.kind == "gauntlet";
  EventRecord event = event_of(format, variants, {first, last});
  const auto scheduler = format_of(event).scheduler(event, {});
  const std::vector<Job> games = all_jobs(event);
  RC_ASSERT(std::ssize(games) == scheduler->planned_games({}));

  std::map<std::tuple<int, int, int, std::int64_t>, int> meetings;
  for (std::int64_t number = 0; const Job& game : games) {
    RC_ASSERT(game.number == ++number);
    const auto [low, high] = std::minmax(game.p1, game.p2);
    RC_ASSERT(low < high && high < last.players);
    RC_ASSERT(!is_gauntlet || (low < format.seeds && high >= format.seeds));
    ++meetings[{low, high, game.variant, game.round}];
  }
  const int pairings = is_gauntlet ? format.seeds * (last.players - format.seeds)
                                   : last.players * (last.players - 1) / 2;
  RC_ASSERT(std::ssize(meetings) == pairings * variants * last.rounds);
  for (const auto& [meeting, count] : meetings) RC_ASSERT(count == format.games);

  for (const Job& game : all_jobs(event_of(format, variants, {first}))) {
    RC_ASSERT(fields_of(game) == fields_of(games[game.number - 1]));
  }
  const int count = pick(1, 7);
  const Shard shard{pick(1, count), count};
  const auto held = [&](const Job& game) { return shard.holds(game.pair); };
  RC_ASSERT(scheduler->planned_games(shard) == std::ranges::count_if(games, held));
}

TEST(Schedule, IsCompleteAndAnExtensionOnlyAppends) {
  EXPECT_TRUE(rc::check(check_random_schedule));
}

TEST(Schedule, BalancesTheSidesOfSingleGames) {
  for (int players = 2; players <= 12; ++players) {
    std::vector<int> lead(players);
    for (const Job& job : all_jobs(event_of({.games = 1}, 1, {{players, 1}}))) {
      ++lead[job.p1];
      --lead[job.p2];
    }
    for (const int first_moves : lead) EXPECT_LE(std::abs(first_moves), 1) << players;
  }
}

TEST(Schedule, ReachesTheEndOfAHugeEventAtOnce) {
  const Opponents one_pairing{[](int, int) { return 1; },
                              [](auto, int) { return std::pair(0, 1); }};
  const Schedule schedule({}, one_pairing, 2, {{2, max_rounds}});
  EXPECT_EQ(fields_of(schedule.jobs_of_pair(schedule.pairs()).back()),
            std::tuple(4 * max_rounds, 2 * max_rounds, max_rounds, max_rounds - 1, 1, 1, 0));
  EXPECT_THROW(all_jobs(event_of({}, 18, {{max_players, max_rounds}})), UsageError);
}

}  // namespace
}  // namespace tiaojia::arena
