#include "arena/model/move_stats.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace tiaojia::arena {
namespace {

TEST(MoveStats, ComeBackAsTheyWereStored) {
  EXPECT_TRUE(rc::check([](const std::vector<std::int64_t>& numbers) {
    const auto some = [](std::int64_t n) {
      return *rc::gen::arbitrary<bool>() ? std::optional(n) : std::nullopt;
    };
    std::vector<MoveStats> stats(numbers.size());
    for (std::size_t i = 0; const std::int64_t n : numbers) {
      stats[i++] = {some(n), some(~n), some(n / 2), some(n), some(INT64_MIN), some(n)};
    }
    RC_ASSERT(decode_move_stats(encode_move_stats(stats)) == stats);
  }));
}

}  // namespace
}  // namespace tiaojia::arena
