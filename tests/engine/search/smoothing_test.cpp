#include "engine/search/smoothing.hpp"

#include <gtest/gtest.h>

namespace tiaojia::test {
namespace {

// Otherwise a search would fail high for its window and low for its parent's.
TEST(Smoothing, AWindowThatIsPassedDownSplitsScoresAtTheSamePlace) {
  for (const Smoothing smooth : {Smoothing(), Smoothing(-37), Smoothing(0), Smoothing(250)}) {
    for (int wanted = -400; wanted <= 400; ++wanted) {
      const int least = smooth.least_reaching(wanted);
      ASSERT_GE(smooth(least), wanted);
      ASSERT_LT(smooth(least - 1), wanted);
    }
  }
}

TEST(Smoothing, LeavesTheDistanceOfAForcedEnd) {
  EXPECT_EQ(Smoothing(100)(win_score - 9), win_score - 9);
}

}  // namespace
}  // namespace tiaojia::test
