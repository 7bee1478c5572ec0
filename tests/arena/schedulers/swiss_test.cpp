#include "arena/schedulers/swiss_pairs.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <string>

#include "arena/model/event.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

using SwissPairs = std::vector<std::pair<int, int>>;
using SwissEntries = std::vector<SwissEntry>;
using RoundCheck = std::function<void(const SwissEntries&, const SwissPairs&, int rounds_left)>;

SwissEntries swiss_field(int players) {
  SwissEntries entries(players);
  for (int player = 0; player < players; ++player) entries[player].player = player;
  return entries;
}

/// With random results. Everyone must be seated, and nobody may meet twice or have two byes.
SwissEntries play_swiss(int players, int rounds, bool sides_matter, Random& random,
                        const RoundCheck& check = {}) {
  SwissEntries entries = swiss_field(players);
  for (int round = 0; round < rounds; ++round) {
    const SwissPairs pairs = swiss_pairs(entries, rounds - round, sides_matter);
    if (check) check(entries, pairs, rounds - round);
    std::set<int> seated;
    for (const auto& [one, other] : pairs) {
      EXPECT_TRUE(entries[one].met.insert(other).second) << "a second meeting, or a second bye";
      EXPECT_TRUE(seated.insert(one).second);
      const int half_points = other == Match::bye ? 2 : random.below(3);
      entries[one].half_points += half_points;
      if (other == Match::bye) continue;
      EXPECT_TRUE(seated.insert(other).second);
      entries[other].met.insert(one);
      entries[other].half_points += 2 - half_points;
      entries[one].moved_first[round] = true;
      entries[other].moved_first[round] = false;
    }
    EXPECT_EQ(seated.size(), players) << players << " players, round " << round << " of " << rounds;
  }
  return entries;
}

/// Tries every way to finish a round in which `waiting` are not yet seated, and so many more.
bool can_be_paired(SwissEntries& entries, std::set<int> waiting, int more_rounds) {
  if (waiting.empty()) {
    if (more_rounds-- == 0) return true;
    waiting = {Match::bye};
    for (const SwissEntry& entry : entries) waiting.insert(entry.player);
  }
  const int one = waiting.extract(*waiting.rbegin()).value();
  return std::ranges::any_of(waiting, [&](int other) {
    if (!entries[one].met.insert(other).second) return false;
    std::set<int> rest = waiting;
    rest.erase(other);
    const bool possible = can_be_paired(entries, rest, more_rounds);
    entries[one].met.erase(other);
    return possible;
  });
}

void expect_lowest_bye(SwissEntries entries, const SwissPairs& pairs, int rounds_left) {
  const int given = pairs.at(pairs.size() - 1).first;
  const auto rank = [&](int player) { return std::pair(-entries[player].half_points, player); };
  for (int lower = 0; lower < std::ssize(entries); ++lower) {
    if (rank(lower) <= rank(given) || !entries[lower].met.insert(Match::bye).second) continue;
    std::set<int> others;
    for (const SwissEntry& entry : entries) others.insert(entry.player);
    others.erase(lower);
    EXPECT_FALSE(can_be_paired(entries, others, rounds_left - 1))
        << lower << " could have had the bye of " << given << " among " << entries.size();
    entries[lower].met.erase(Match::bye);
  }
}

TEST(Swiss, EveryoneIsSeatedAndNobodyMeetsTwiceOrHasTwoByes) {
  Random random(1);
  for (int players = 2; players <= 200; players += players < 20 ? 1 : 9) {
    const int longest = players - 1 + players % 2;
    play_swiss(players, 1 + random.below(std::min(longest, players <= 40 ? 20 : 3)), false, random);
    if (players <= 30) play_swiss(players, longest, false, random);
  }
}

TEST(Swiss, TheByeGoesToTheLowestPlayerWhoLeavesTheRestPairable) {
  Random random(3);
  for (int event = 0; event < 150; ++event) {
    const int players = 3 + 2 * random.below(4);
    play_swiss(players, players - random.below(3), false, random, expect_lowest_bye);
  }
}

TEST(Swiss, NobodyHasASideThreeTimesRunningOrThreeTimesMore) {
  Random random(4);
  for (int event = 0; event < 150; ++event) {
    const int players = 4 + random.below(event % 10 == 0 ? 60 : 10);
    const int rounds = std::min(players - 1 + players % 2, 3 + random.below(9));
    for (const SwissEntry& entry : play_swiss(players, rounds, true, random)) {
      std::string sides;
      for (const auto& [round, first] : entry.moved_first) {
        sides += first ? '1' : '2';
        ASSERT_LE(std::abs(2 * std::ranges::count(sides, '1') - std::ssize(sides)), 2)
            << sides << ", " << players << " players, " << rounds << " rounds";
      }
      EXPECT_THAT(sides, testing::Not(testing::ContainsRegex("111|222")))
          << players << " " << rounds;
    }
  }
}

TEST(Swiss, AThousandPlayersMeetTheirEquals) {
  Random random(2);
  play_swiss(1000, 3, true, random, [](const SwissEntries& entries, const SwissPairs& pairs, int) {
    for (const auto& [one, other] : pairs)
      EXPECT_LE(std::abs(entries[one].half_points - entries[other].half_points), 1);
  });
}

TEST(Swiss, TheUpperHalfMeetsTheLowerAndTheLastHasTheBye) {
  EXPECT_EQ(swiss_pairs(swiss_field(7), 5, true),
            (SwissPairs{{0, 3}, {4, 1}, {2, 5}, {6, Match::bye}}));
}

}  // namespace
}  // namespace tiaojia::arena
