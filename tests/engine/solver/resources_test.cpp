// What a solve needs, what it may use, and what it says meanwhile.
#include <sched.h>

#include "engine/solver/solve.hpp"
#include "tests/engine/solver/solving.hpp"

namespace tiaojia::test {
namespace {

using testing::ContainsRegex;

Finished run_under(Arguments wrapper, const Arguments& command) {
  wrapper.insert(wrapper.end(), command.begin(), command.end());
  return run_program(wrapper);
}

TEST(Solving, RefusesWhatCannotFitWithTheFigure) {
  const TempDir folder;
  EXPECT_THAT(refusal(folder, {"--variant", "wumaqi", "--pieces", "19"}),
              ContainsRegex("needs about [0-9.]+ TB of memory"));
  for (const char* flag : {"--verify", "--estimate"}) {
    EXPECT_THAT(refusal(folder, {"--variant", "waqi", "--pieces", "8", flag}),
                HasSubstr("from 2 to 7 pieces"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Solving, TakesAThreadForEachCoreOfItsAffinity) {
  const TempDir folder;
  const Arguments command = solve_command(folder, {"--estimate"});
  const Finished pinned = run_under({"taskset", "-c", std::to_string(sched_getcpu())}, command);
  EXPECT_EQ(json::parse(pinned.out)["threads"], 1);
  cpu_set_t allowed;
  ASSERT_EQ(sched_getaffinity(0, sizeof allowed, &allowed), 0);
  EXPECT_EQ(json::parse(run_program(command).out)["threads"], CPU_COUNT(&allowed));
}

TEST(Solving, KeepsToTheMemoryOfItsOwnCgroup) {
  using Files = std::map<std::string, std::string>;
  const std::string limit = "30000000\n";
  const std::string other = "1000\n";
  for (const auto& [groups, files] : std::vector<std::pair<std::string, Files>>{
           {"0::/user.slice/a:b.scope\n",
            {{"user.slice/a:b.scope/memory.max", limit}, {"other.slice/memory.max", other}}},
           {"0::/job_7/step_0\n",
            {{"job_7/memory.max", limit}, {"job_7/step_0/memory.max", "max\n"}}},
           {"5:cpuset:/other\n4:memory:/slurm/job_7\n0::/\n",
            {{"memory/slurm/job_7/memory.limit_in_bytes", limit},
             {"memory/other/memory.limit_in_bytes", other},
             {"memory/memory.limit_in_bytes", "9223372036854771712\n"}}},
           // A container sees its own group at the top, under a name from outside.
           {"4:memory:/docker/abc\n", {{"memory/memory.limit_in_bytes", limit}}},
           {"0::/\n", {{"memory.max", limit}}}}) {
    SCOPED_TRACE(groups);
    const TempDir root;
    root.write("proc/self/cgroup", groups);
    for (const auto& [name, text] : files) root.write("sys/fs/cgroup/" + name, text);
    const Arguments wrapper{"env", "TIAOJIA_SYSTEM_ROOT=" + root.path().string()};
    const Finished refused =
        run_under(wrapper, solve_command(root, {"--variant", "heshang", "--pieces", "6"}));
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err,
                ContainsRegex("needs about [1-9][0-9.]+ MB of memory; there is 30 MB"));
    EXPECT_EQ(run_under(wrapper, solve_command(root, {"--variant", "waqi"})).status, 0);
  }
}

TEST(Estimates, AgreeWithTheSolveAndWriteNothing) {
  for (const char* name : {"heshang", "wumaqi-remove"}) {
    const TempDir folder;
    const json estimate = solve(folder, {"--variant", name, "--pieces", "3", "--estimate"});
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    const json result = solve(folder, {"--variant", name, "--pieces", "3"});
    EXPECT_EQ(estimate["positions"], result["positions"]);
    EXPECT_NEAR(estimate["stored"].get<double>() / result["stored"].get<double>(), 1, 0.1);
    EXPECT_GT(estimate["disk_bytes"], std::filesystem::file_size(result["file"]));
    EXPECT_GT(estimate["cpu_seconds"], 0);
  }
}

TEST(Estimates, AreGivenForWhatCannotFit) {
  const TempDir folder;
  const Finished finished = run_program({engine_program(), "solve", "--estimate", "--variant",
                                         "wumaqi", "--pieces", "19", "--out", folder / "not/yet"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(lines_of(finished.out),
              testing::ElementsAre("wumaqi with 19 pieces, estimated", HasSubstr("positions"),
                                   ContainsRegex("memory +[0-9.]+ TB; there is only"),
                                   ContainsRegex("disk +[0-9.]+ TB; there is"),
                                   ContainsRegex("time +roughly [1-9]")));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Progress, IsShownBeforeTheFirstPly) {
  const TempDir folder;
  const Finished finished = run_program(solve_command(folder, {"--variant", "waqi"}));
  EXPECT_THAT(lines_of(finished.err).at(0),
              ContainsRegex("^waqi, 4 pieces: .* positions to store"));
}

TEST(Progress, IsToldWithinEveryStage) {
  const VariantPtr variant = builtin_variant("wumaqi-remove");
  const TempDir folder;
  const auto interrupt = [](const PlyDone& done) {
    if (done.ply == 0) throw std::runtime_error("interrupted");
  };
  solve_to_folder(variant, 2, folder.path(), {});
  EXPECT_THROW(solve_to_folder(variant, 3, folder.path(), {.on_ply = interrupt}),
               std::runtime_error);
  std::map<Stage, std::vector<double>> shares;
  const auto note = [&](Stage stage, double share) { shares[stage].push_back(share); };
  solve_to_folder(variant, 3, folder.path(), {.workers = {.threads = 2, .on_progress = note}});
  for (const Stage stage : {Stage::reading_journal, Stage::valuing_captures, Stage::recovering,
                            Stage::searching, Stage::storing, Stage::writing_table}) {
    ASSERT_FALSE(shares[stage].empty()) << static_cast<int>(stage);
    EXPECT_EQ(shares[stage].back(), 1) << static_cast<int>(stage);
  }
  EXPECT_TRUE(std::ranges::is_sorted(shares[Stage::valuing_captures]));
  EXPECT_LT(shares[Stage::valuing_captures].front(), 0.01);
}

}  // namespace
}  // namespace tiaojia::test
