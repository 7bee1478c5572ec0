#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {
namespace {

TEST(Trainer, MakesTheSameWeightsOnAnyNumberOfThreads) {
  const TempDir folder;
  const std::string start = source_path("engine/eval/networks/wulu.bin");
  const std::string trainer = TIAOJIA_BIN_DIR "/tiaojia-train";
  const auto fit = [&](const std::string& threads) {
    const Finished run =
        run_program({trainer, "fit", "--variant", "waqi", "--samples", "1", "--from", start,
                     "--threads", threads, "--out", folder / "w.bin"});
    EXPECT_EQ(run.status, 0) << run.err;
    return read_file(folder / "w.bin");
  };
  const std::string weights = fit("1");
  EXPECT_TRUE(weights != read_file(start));
  EXPECT_TRUE(weights == fit("3"));
}

}  // namespace
}  // namespace tiaojia::test
