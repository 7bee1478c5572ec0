#include <algorithm>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Starts : public ArenaTest {
 protected:
  /// A round robin of 546 games. The log gets a + when an engine starts, and a - when it has ended.
  std::string starts_and_ends(int concurrency) const {
    dir.write("bot.sh", "printf + >>log\n" + mock_command() + "printf - >>log\n");
    std::string line = "run -each cmd=sh arg=bot.sh depth=1 -variant wulu -maxmoves 2 -rounds 3";
    for (int player = 0; player < 14; ++player) line += " -engine name=p" + std::to_string(player);
    arena(line + " -concurrency " + std::to_string(concurrency), 0);
    EXPECT_EQ(value("SELECT count(*) FROM results"), "546");
    return read_file(dir / "log");
  }
};

TEST_F(Starts, ARoundRobinStartsFewProcesses) {
  EXPECT_LE(std::ranges::count(starts_and_ends(1), '+'), 100);
}

TEST_F(Starts, SoDoTwoWorkers) { EXPECT_LE(std::ranges::count(starts_and_ends(2), '+'), 100); }

TEST_F(Starts, AWorkerKeepsAtMostThreeEngines) {
  int running = 0;
  for (const char change : starts_and_ends(1)) ASSERT_LE(running += change == '+' ? 1 : -1, 3);
}

}  // namespace
}  // namespace tiaojia::test
