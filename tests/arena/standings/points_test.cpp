#include "arena/standings/points.hpp"

#include <gmock/gmock.h>

namespace tiaojia::arena {
namespace {

std::string ranking_of(int players, const std::vector<Encounter>& encounters) {
  std::vector<PointsRow> rows(players);
  for (int player = 0; player < players; ++player) rows[player].player = player;
  std::string text;
  for (const PointsRow& row : ranked_by_points(rows, encounters)) {
    text.append(std::to_string(row.rank)).append(1, static_cast<char>('a' + row.player));
  }
  return text;
}

TEST(Points, TiesAreBrokenInTheNamedOrderOrShareARank) {
  constexpr Tally win{1, 0, 0};
  constexpr Tally draw{0, 1, 0};
  EXPECT_EQ(ranking_of(3, {{0, 1, win}, {1, 2, win}, {2, 0, win}}), "1a1b1c");
  // b beat a and d beat c.
  EXPECT_EQ(
      ranking_of(4, {{1, 0, win}, {0, 2, win}, {0, 3, win}, {2, 1, win}, {1, 3, win}, {3, 2, win}}),
      "1b2a3d4c");
  // a, b and c have a point each and have not all met; b beat someone who has one.
  EXPECT_EQ(ranking_of(5, {{0, 3, win}, {1, 2, win}, {2, 4, win}}), "1b2c3a4d4e");
  // c and d have nothing, and d lost to the better player.
  EXPECT_EQ(ranking_of(5, {{0, 2, win}, {1, 3, win}, {1, 4, draw}}), "1b2a3e4d5c");
}

TEST(Points, UnplayedRoundsAreAgainstADummyWithThePlayersOwnPoints) {
  // a beat b and had a bye; b lost to a and drew with c; c joined for round 2.
  const auto table = ranked_by_points({{.player = 0, .free_points = 1, .free_rounds = 1},
                                       {.player = 1},
                                       {.player = 2, .missed_rounds = 1}},
                                      {{0, 1, {1, 0, 0}}, {1, 2, {0, 1, 0}}});
  EXPECT_EQ(table[0].buchholz, 0.5 + 2);
  EXPECT_EQ(table[0].sonneborn_berger, 0.5 + 2);
  EXPECT_EQ(table[2].buchholz, 0.5 + 0.5);
  EXPECT_EQ(table[2].sonneborn_berger, 0.25);
}

}  // namespace
}  // namespace tiaojia::arena
