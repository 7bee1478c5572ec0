#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {
namespace {

using testing::HasSubstr;

const std::string trainer = TIAOJIA_BIN_DIR "/tiaojia-train";

TEST(Trainer, MakesTheSameWeightsOnAnyNumberOfThreads) {
  const TempDir folder;
  const std::string start = source_path("engine/eval/networks/wulu.bin");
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

TEST(Trainer, NeitherOverwritesADatabaseNorTakesItForWeights) {
  const TempDir folder;
  const std::string database = "SQLite format 3" + std::string(200'000, '\0');
  const std::string path = folder.write("games.part", database);
  const auto fit = [&](const std::string& out, const std::string& start = "") {
    return run_program({trainer, "fit", "--variant", "waqi", "--samples", "1", "--out", out,
                        "--from", start})
        .err;
  };
  for (const std::string& out : {path, path + "-wal", folder / "games"}) {
    EXPECT_THAT(fit(out), HasSubstr("a database"));
  }
  EXPECT_TRUE(read_file(path) == database);
  EXPECT_THAT(fit(folder / "w.bin", path), HasSubstr("another shape"));
}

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
