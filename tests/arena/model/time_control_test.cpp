#include <gmock/gmock.h>

#include "arena/base/errors.hpp"
#include "arena/model/time_control.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

TEST(TimeControl, ReadsTheFormsOfOtherRunners) {
  EXPECT_EQ(parse_time_control("40/1:30+0.5"), (TimeControl{40, 90s, 500ms}));
  EXPECT_EQ(parse_time_control("0+1"), (TimeControl{0, 0s, 1s}));
  EXPECT_EQ(parse_time_control("2+0.02").text(), "2+0.02");
  for (const char* bad : {"", "0", "1+", "-1", "1,5", "1e3", "nan", "0/5", "1.5/5", "9999999"}) {
    EXPECT_THROW(parse_time_control(bad), UsageError) << bad;
  }
}

TEST(GameClock, AddsTheIncrementAndEachNewPeriod) {
  GameClock clock({.clock = TimeControl{2, 10s, 1s}, .time_margin = 500ms});
  EXPECT_EQ(clock.allowance(), 10500ms);
  clock.charge_move(10200ms);
  EXPECT_EQ(clock.remaining(), 1s);
  EXPECT_EQ(clock.moves_to_go(), 1);
  clock.charge_move(400ms);
  EXPECT_EQ(clock.remaining(), 11600ms);
  EXPECT_EQ(clock.moves_to_go(), 2);
}

}  // namespace
}  // namespace tiaojia::arena
