#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {
namespace {

using testing::HasSubstr;

const std::string trainer = TIAOJIA_BIN_DIR "/tiaojia-train";

TEST(Trainer, FitsANetworkThatTheEngineTakes) {
  const TempDir folder;
  const std::string out = folder / "waqi.tjn";
  const Finished run =
      run_program({trainer, "fit", "--variant", "waqi", "--samples", "1", "--out", out});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run_program({engine_program(), "--variant", "waqi"},
                        "setoption name EvalFile value " + out + "\nisready\n")
                .out,
            "readyok\n");
}

TEST(Trainer, WrongUsageExitsWith2) { EXPECT_EQ(run_program({trainer, "--no-such"}).status, 2); }

TEST(Trainer, CountsInDecimalAndReportsAFullDisk) {
  const TempDir folder;
  const std::string label = "exec \"$0\" label --variant wulu --tables . --count ";
  const auto run = [&](const std::string& script) {
    return run_program({"sh", "-c", script, trainer}, "", folder.path());
  };
  EXPECT_THAT(run(label + "0x10").err, HasSubstr("'0x10' is not a decimal number"));
  EXPECT_THAT(run(label + "-3").err, HasSubstr("--count"));
  const Finished full = run("exec \"$0\" --help >/dev/full");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("No space left"));
}

}  // namespace
}  // namespace tiaojia::test
