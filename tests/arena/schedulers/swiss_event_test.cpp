// Byes, tie-breaks and sides of a Swiss, through the real program.
#include <map>

#include "tests/arena/support/contest.hpp"

namespace tiaojia::test {
namespace {

using SwissEvent = Contest;

TEST_F(SwissEvent, TheLastSeedHasTheFirstByeHoweverManyRoundsFollow) {
  arena(field(7) + "-tournament swiss -rounds 5", 0);
  EXPECT_THAT(query("SELECT DISTINCT p1 FROM results WHERE game <= 6 ORDER BY 1"),
              ElementsAre("p1", "p2", "p3", "p4", "p5", "p6"));
}

TEST_F(SwissEvent, AByeCountsAsAWinAgainstAnOpponentWithThePlayersOwnPoints) {
  arena(field(3) + "-tournament swiss -rounds 1 -event e", 0);
  const auto table = standings("e");
  const auto idle = std::ranges::find_if(table, [](const auto& row) { return row["games"] == 0; });
  ASSERT_NE(idle, table.end());
  EXPECT_EQ((*idle)["buchholz"], 2);
  EXPECT_EQ((*idle)["sonneborn_berger"], 2);
}

TEST_F(SwissEvent, SingleGamesNeverGiveASideThreeTimesRunning) {
  arena(field(10) + "-tournament swiss -rounds 7 -games 1", 0);
  std::map<std::string, std::string> sides;
  for (const std::string& row : query("SELECT p1, p2 FROM results ORDER BY game")) {
    sides[row.substr(0, row.find('|'))] += '1';
    sides[row.substr(row.find('|') + 1)] += '2';
  }
  ASSERT_EQ(sides.size(), 10U);
  for (const auto& [player, history] : sides) EXPECT_THAT(history, Not(ContainsRegex("111|222")));
}

TEST_F(SwissEvent, StandingsOnAPipeShowOnlyTheLeadersUntilTheEnd) {
  const std::string out =
      arena(field(24) + "-tournament swiss -rounds 1 -ratinginterval 20", 0).out;
  EXPECT_THAT(out, HasSubstr("and 4 more players\n"));
}

}  // namespace
}  // namespace tiaojia::test
