#include "arena/tournament/swiss.hpp"

#include <gmock/gmock.h>

#include "arena/model/fixture.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

using SwissRound = std::vector<std::pair<int, int>>;

std::vector<SwissEntry> swiss_field(int players) {
  std::vector<SwissEntry> entries(players);
  for (int player = 0; player < players; ++player) entries[player].player = player;
  return entries;
}

/// Returns the largest gap in points of any pair, in half points.
std::int64_t play_swiss(int players, int rounds, Random& random) {
  std::vector<SwissEntry> entries = swiss_field(players);
  std::int64_t widest = 0;
  for (int round = 0; round < rounds; ++round) {
    std::multiset<int> seated;
    for (const auto& [one, other] : swiss_pairs(entries, rounds)) {
      EXPECT_TRUE(entries[one].met.insert(other).second) << "a second meeting, or a second bye";
      seated.insert(one);
      if (other != Meeting::bye) {
        widest = std::max(widest, std::abs(entries[one].half_points - entries[other].half_points));
        entries[other].met.insert(one);
        seated.insert(other);
      }
      const int half_points = other == Meeting::bye ? 2 : random.below(3);
      entries[one].half_points += half_points;
      if (other != Meeting::bye) entries[other].half_points += 2 - half_points;
    }
    EXPECT_EQ(seated.size(), players) << players << " players, round " << round << " of " << rounds;
    EXPECT_EQ(std::set(seated.begin(), seated.end()).size(), players);
  }
  return widest;
}

TEST(Swiss, EveryoneIsSeatedAndNobodyMeetsTwiceOrHasTwoByes) {
  Random random(1);
  for (int players = 2; players <= 200; ++players) {
    const int most = players - 1 + players % 2;
    play_swiss(players, 1 + random.below(std::min(most, players <= 40 ? 20 : 3)), random);
    if (players > 20) continue;
    play_swiss(players, most, random);
    play_swiss(players, (players + 1) / 2, random);
  }
}

TEST(Swiss, AThousandPlayersMeetTheirEquals) {
  Random random(2);
  EXPECT_LE(play_swiss(1000, 3, random), 1);
}

TEST(Swiss, TheUpperHalfMeetsTheLowerAndTheLastHasTheBye) {
  EXPECT_EQ(swiss_pairs(swiss_field(7), 3),
            (SwissRound{{0, 3}, {1, 4}, {2, 5}, {6, Meeting::bye}}));
}

}  // namespace
}  // namespace tiaojia::arena
