// Time that the machine takes from an engine is not the engine's.
#include <sched.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class MachineDelay : public ArenaTest {
 protected:
  /// On one processor that three other programs keep busy.
  Finished crowded(const std::string& line) const {
    const Arguments pinned = {"taskset", "-c", std::to_string(sched_getcpu())};
    Arguments busy = pinned;
    busy.insert(busy.end(), {"sh", "-c", "while :; do :; done"});
    const Child one(busy);
    const Child two(busy);
    const Child three(busy);
    return arena_under(pinned, line);
  }

  /// A bot that runs the statement at each move of a game, and not in its trial.
  std::string bot_that(const std::string& statement) const {
    return python_bot("bot", "\n        if os.path.exists('tried'): " + statement +
                                 "\n        open('tried', 'w'); say('bestmove ' + move)");
  }

  Rows reasons() const { return query("SELECT reason FROM results"); }

  const std::string one_game = " -games 1 -variant wulu -maxmoves 2 ";
  const std::string work_100_ms =
      "exec('end = time.thread_time() + 0.1\\nwhile time.thread_time() < end: pass')";
};

TEST_F(MachineDelay, ABotThatOthersKeepWaitingDoesNotLoseOnTime) {
  const Finished run = crowded("run" + bot_that(work_100_ms) + mock("other") +
                               "-each st=0.25 timemargin=0" + one_game);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(reasons(), ElementsAre("adjudication"));
}

TEST_F(MachineDelay, ABotThatNeedsTooLongStillLosesOnACrowdedMachine) {
  const Finished run = crowded("run" + bot_that(work_100_ms) + mock("other") +
                               "-each st=0.05 timemargin=0" + one_game);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(reasons(), ElementsAre("time"));
}

TEST_F(MachineDelay, ABotThatSleepsStillLosesOnACrowdedMachine) {
  const Finished run = crowded("run" + bot_that("time.sleep(1)") + mock("other") +
                               "-each st=0.2 timemargin=0" + one_game);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(reasons(), ElementsAre("time"));
}

TEST_F(MachineDelay, ABotGainsNothingByCrowdingItself) {
  const std::string crowd =
      "exec('for _ in range(7):\\n while os.fork() == 0:\\n  while True: pass'); ";
  const Finished run = arena_under({"taskset", "-c", std::to_string(sched_getcpu())},
                                   "run" + bot_that(crowd + work_100_ms) + mock("other") +
                                       "-each st=0.3 timemargin=0" + one_game);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(reasons(), ElementsAre("time"));
}

TEST_F(MachineDelay, ABotGainsNothingByStoppingItself) {
  const Finished run = arena(
      "run" + bot_that("os.kill(os.getpid(), 19)") + mock("other") + "-each st=0.2" + one_game, 0);
  EXPECT_THAT(run.err, Not(HasSubstr("played again")));
  EXPECT_THAT(reasons(), ElementsAre("time"));
}

class StoppedEngines : public MachineDelay {
 protected:
  /// Stops both engines in each of the first tries at the game, until the mover has been ended.
  Finished run_with_stops(int stops) const {
    dir.write("other.sh", "echo $$ >other.pid\nexec " + mock_command());
    const std::string bot = bot_that(
        "len(open('stops').read()) and (open('waiting', 'w').write(str(os.getpid())), "
        "time.sleep(60))");
    dir.write("stops", "yes");
    Child run(arena_command("run" + bot + "-engine cmd=sh arg=other.sh -each st=1" + one_game),
              dir.path());
    for (int stop = 1; stop <= stops; ++stop) {
      pid_t mover = 0;
      pid_t other = 0;
      EXPECT_TRUE(eventually([&] { return bool(std::ifstream(dir / "waiting") >> mover); }));
      std::filesystem::remove(dir / "waiting");
      std::ifstream(dir / "other.pid") >> other;
      if (mover <= 0 || other <= 0) break;
      if (stop == stops) dir.write("stops", "");
      for (const pid_t engine : {mover, other}) kill(engine, SIGSTOP);
      EXPECT_TRUE(eventually([&] { return kill(mover, 0) != 0; }));
      kill(other, SIGCONT);
    }
    return run.wait();
  }
};

TEST_F(StoppedEngines, TheirGameIsPlayedAgain) {
  const Finished run = run_with_stops(1);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("game 1 is played again, since the machine held it up"));
  EXPECT_THAT(reasons(), ElementsAre("adjudication"));
}

TEST_F(StoppedEngines, AfterThreeTriesItStaysUnplayed) {
  const Finished run = run_with_stops(3);
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_THAT(reasons(), IsEmpty());
}

TEST_F(MachineDelay, MoreTimedGamesThanProcessorsNeedToBeForced) {
  const std::string match = "run" + mock("a") + mock("b") + "-concurrency 2" + one_game;
  const Arguments one_processor = {"taskset", "-c", std::to_string(sched_getcpu())};
  for (const std::string& line : {match + "-each tc=10", "exam -concurrency 2" + mock("a")}) {
    const Finished refused = arena_under(one_processor, line);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("-force-concurrency"));
  }
  EXPECT_EQ(arena_under(one_processor, match + "-each tc=10 -force-concurrency").status, 0);
  EXPECT_EQ(arena_under(one_processor, match + "-each depth=1").status, 0);
}

TEST_F(MachineDelay, ACgroupsQuotaCountsAsTheProcessors) {
  for (const std::string version : {"1", "2"}) {
    std::filesystem::create_directories(dir / (version + "/proc/self"));
    std::filesystem::create_directories(dir / (version + "/sys/fs/cgroup/cpu,cpuacct/job"));
  }
  dir.write("1/proc/self/cgroup", "3:cpu,cpuacct:/job\n");
  dir.write("1/sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "150000\n");
  dir.write("1/sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  dir.write("2/proc/self/cgroup", "0::/job\n");
  dir.write("2/sys/fs/cgroup/cpu.max", "100000 100000\n");
  for (const std::string version : {"1", "2"}) {
    EXPECT_THAT(
        arena_under({"env", "TIAOJIA_SYSTEM_ROOT=" + version}, quick_match() + "-concurrency 0")
            .out,
        HasSubstr(", 1 at a time"));
  }
}

}  // namespace
}  // namespace tiaojia::test
