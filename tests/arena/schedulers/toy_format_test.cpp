#include "tests/arena/support/contest.hpp"

namespace tiaojia::test {
namespace {

TEST_F(Contest, AFormatOfOneFileSurvivesKills) {
  expect_kills_change_nothing(field(5) + "-tournament winnerstays -rounds 60",
                              test_program("toy-arena"));
  // Whoever won a match played in the next.
  EXPECT_EQ(
      value("WITH scores AS (SELECT pair, iif(result = 'p1win', p1, p2) AS name, count(*) AS "
            "wins FROM results WHERE result <> 'draw' GROUP BY 1, 2) SELECT count(*) > 10 AND "
            "min(name IN (p1, p2)) FROM scores JOIN results ON results.pair = scores.pair + 1 "
            "WHERE wins = 2"),
      "1");
}

TEST_F(Contest, AnUnknownFormatIsRefusedWithThoseThatThereAre) {
  for (const std::string format : {"winnerstays", "placing", "tuning", "exam"})
    EXPECT_THAT(arena(field(3) + "-tournament " + format, 2).err,
                HasSubstr("is not one of roundrobin, gauntlet, swiss, knockout"));
}

}  // namespace
}  // namespace tiaojia::test
