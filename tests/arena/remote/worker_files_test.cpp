// A worker plays the same players, from files that it gets by their digests.
#include <fmt/format.h>

#include <filesystem>

#include "engine/support/random.hpp"
#include "tests/arena/remote/workers.hpp"

namespace tiaojia::test {
namespace {

class WorkerFiles : public Workers {
 protected:
  /// " -engine ..." for home/bot.sh.
  std::string bot_at_home(const std::string& move, const std::string& first) const {
    return " -engine name=bot cmd=" +
           shell_quoted(dir.write_executable("home/bot.sh", says(move, first))) + " ";
  }
  std::string against_five() const { return "run" + rules + sayer("five", "5"); }
  Rows moves() const { return query("SELECT moves FROM results ORDER BY game"); }
};

TEST_F(WorkerFiles, AScriptFindsItsModulesAndItsData) {
  dir.write("home/bot/main.py", R"(import sys
from brain import choice
for line in sys.stdin:
    if line == 'ugi\n': print('ugiok', flush=True)
    if line == 'isready\n': print('readyok', flush=True)
    if line.startswith('go'): print('bestmove', choice.MOVE, flush=True)
)");
  dir.write("home/bot/brain/choice.py", "MOVE = open('../data/move.txt').read()\n");
  dir.write("home/data/move.txt", "7");
  arena(
      against_five() + "-engine cmd=/usr/bin/python3 args='-S main.py' dir=home/bot" + far_worker(),
      0);
  EXPECT_THAT(moves(), ElementsAre("5 7", "7 5"));
}

TEST_F(WorkerFiles, AModuleThatTheTrialDidNotReadIsThereToo) {
  dir.write("home/late.sh", "");
  arena(against_five() + bot_at_home("$([ -e \"${0%/*}/late.sh\" ] && echo 8 || echo 1)", "") +
            far_worker(),
        0);
  EXPECT_THAT(moves(), ElementsAre("5 8", "8 5"));
}

TEST_F(WorkerFiles, AbsolutePathsInArgumentsAndOptionsLeadToTheWorkersCopies) {
  const std::string first = dir.write("home/权重 1/first", "3");
  const std::string second = dir.write("home/\xff/second", "4");
  dir.write_executable("home/sum.sh", R"(#!/bin/sh
read -r a <"${1#--first=}"
while read -r w _ name _ value; do case $w in
  ugi) echo 'option name Data type string'; echo ugiok;; isready) echo readyok;;
  setoption) read -r b <"$value";; go) echo bestmove $((a + b));;
esac; done
)");
  arena(against_five() + "-engine cmd=home/sum.sh " + shell_quoted("arg=--first=" + first) + " " +
            shell_quoted("option.Data=" + second) + far_worker(),
        0);
  EXPECT_THAT(moves(), ElementsAre("5 7", "7 5"));
}

TEST_F(WorkerFiles, AFileIsFoundThroughTheSameLinks) {
  dir.write("home/nets/net-12", "6");
  std::filesystem::create_symlink("nets/net-12", dir / "home/latest");
  arena(against_five() + bot_at_home("$m", "read -r m <home/latest") + far_worker(), 0);
  EXPECT_THAT(moves(), ElementsAre("5 6", "6 5"));
}

TEST_F(WorkerFiles, AFolderOfFilesArrivesWhole) {
  Random random(1);
  std::string large;
  while (large.size() < 100'000) large += static_cast<char>(random.below(256));
  for (const std::size_t size : {0, 1, 2, 3, 49'152, 100'000})
    dir.write(fmt::format("home/more/{}", size), large.substr(0, size));
  arena(against_five() + bot_at_home("$(ls home/more | wc -l)", "") + "files=home/more" +
            far_worker(),
        0);
  EXPECT_THAT(moves(), ElementsAre("5 6", "6 5"));
}

TEST_F(WorkerFiles, ANamedFolderThatTheTrialReadsFromArrivesWhole) {
  for (const char* name : {"opening", "middle", "end"})
    dir.write(std::string("home/nets/") + name, "1");
  arena(against_five() + bot_at_home("$(ls \"$1\" | wc -l)", "read -r m <\"$1/opening\"") +
            shell_quoted("arg=" + dir / "home/nets") + far_worker(),
        0);
  EXPECT_THAT(moves(), ElementsAre("5 3", "3 5"));
}

TEST_F(WorkerFiles, APlayerThatMissesAFileThereIsNotPlayedThere) {
  const std::string secret = dir.write("home/weights", "9");
  const Finished run = arena(
      against_five() + bot_at_home("$m", "m=1; read -r m <" + shell_quoted(secret)) + far_worker(),
      1);
  EXPECT_THAT(
      run.err,
      HasSubstr(
          "far is left out: bot would be another program there, since it no longer reads weights"));
  EXPECT_THAT(moves(), IsEmpty());
}

TEST_F(WorkerFiles, AHostWhereAPlayerCrashesIsLeftOutAndTheOthersPlay) {
  const std::string bot = bot_at_home("$m", "m=9; [ \"$OLD_CPU\" ] && m=");
  // The good host comes only once the bad one has gone.
  const Finished run =
      arena(against_five() + bot + worker("old", "OLD_CPU=1 " + serve() + "; touch gone") +
                worker("new", "until [ -e gone ]; do sleep 0.02; done; exec " + serve()),
            0);
  EXPECT_THAT(run.err, HasSubstr("old is left out: bot cannot play there: has no move in high"));
  EXPECT_THAT(hosts(), ElementsAre("new"));
  EXPECT_THAT(moves(), ElementsAre("5 9", "9 5"));
}

TEST_F(WorkerFiles, AFileIsSentOnlyOnceUnlessTheCacheIsDamaged) {
  const std::string event = match() + worker("w", "exec " + serve() + " < <(tee heard)");
  const auto pieces = [&] {
    arena(event, 0);
    return lines_starting(read_file(dir / "heard"), "tiaojia-wire piece").size();
  };
  EXPECT_EQ(pieces(), 4U);
  EXPECT_EQ(pieces(), 0U);
  const std::string cached = "cache/worker-files/" + arena::file_digest(dir / "nine.sh");
  std::filesystem::remove(dir / cached);
  dir.write(cached, says("2"));
  EXPECT_EQ(pieces(), 1U);
  EXPECT_THAT(query("SELECT DISTINCT moves FROM results ORDER BY 1"), ElementsAre("1 9", "9 1"));
}

TEST_F(WorkerFiles, WorkersShareACacheAndLeaveOnlyItsFiles) {
  const Finished run = arena(match() + "-rounds 4" + worker("a") + worker("b") + worker("c"), 0);
  EXPECT_THAT(run.err, Not(HasSubstr("worker")));
  for (const auto& entry : std::filesystem::directory_iterator(dir / "cache/worker-runs"))
    EXPECT_FALSE(entry.is_directory()) << entry.path();
}

TEST_F(WorkerFiles, AFileThatNoRunHasUsedForAMonthIsForgotten) {
  const std::string old = dir.write("cache/worker-files/" + arena::digest("old"), "old");
  const std::string recent = dir.write("cache/worker-files/" + arena::digest("new"), "new");
  std::filesystem::last_write_time(old,
                                   std::filesystem::last_write_time(old) - std::chrono::days(31));
  arena(match() + worker("w"), 0);
  EXPECT_FALSE(std::filesystem::exists(old));
  EXPECT_TRUE(std::filesystem::exists(recent));
}

TEST_F(WorkerFiles, AFileThatHasChangedSinceTheTrialIsNotPlayed) {
  const Finished run = arena(match() + worker("w", "echo >>nine.sh; exec " + serve()), 1);
  EXPECT_THAT(run.err, HasSubstr("nine.sh, which has changed since the run began"));
}

TEST_F(WorkerFiles, AVariantFileAndItsTablesAreUsedThere) {
  cache_mock();
  const std::string variant =
      " -variant-file " +
      shell_quoted(dir.write("home/small.toml",
                             "name = 'small'\nbase = 'wulu'\nstart = 'oo3/5/5/5/3xx x'\n"));
  Arguments solve = arena::shell_split("solve --out home/tables" + variant.substr(0, 1) + "-" +
                                       variant.substr(1));
  solve.insert(solve.begin(), engine_program());
  ASSERT_EQ(run_program(solve, "", dir.path()).status, 0);
  const std::string event =
      "run -srand 1 -rounds 2 -each depth=1 -tables home/tables win=99 draw=2" + mock("a") +
      mock("b") + variant;
  arena(event + " -db alone.db", 0);
  arena(event + far_worker(), 0);
  EXPECT_EQ(games_in("results.db"), games_in("alone.db"));
  EXPECT_THAT(query("SELECT DISTINCT reason FROM results"), ElementsAre("adjudication"));
  const std::string table = arena::file_digest(dir / "home/tables/small-4.tjt");
  EXPECT_TRUE(std::filesystem::exists(dir / ("cache/worker-files/" + table)));
}

TEST_F(WorkerFiles, SubmissionsAreConfinedThere) {
  // It says 9 only where it can see the test's folder.
  const std::string spy = "$([ -e " + shell_quoted(dir / "rules.sh") + " ] && echo 9 || echo 2)";
  dir.write_executable("class/spy.sh", says(spy));
  dir.write_executable("class/five.sh", says("5"));
  arena("run" + rules + "-engines class" + worker("w"), 0);
  EXPECT_THAT(moves(), ElementsAre("5 2", "2 5"));
  EXPECT_THAT(hosts(), ElementsAre("w"));
}

TEST_F(WorkerFiles, AHostWithoutASandboxRunsNoConfinedPlayer) {
  dir.write_executable("broken/bwrap", "#!/bin/sh\nexit 1\n");
  const Finished run =
      arena(match() + "-sandbox" + worker("w", "PATH=$PWD/broken:$PATH exec " + serve()), 1);
  EXPECT_THAT(run.err, HasSubstr("w is left out: -sandbox cannot be set up"));
}

TEST_F(WorkerFiles, APathCannotLeadOutOfTheWorkersFolder) {
  const Finished run = arena(match() + hearing(R"(s|"folders":\[|&"/../../../../escaped",|)"), 1);
  EXPECT_THAT(run.err, HasSubstr("would lie outside the worker's folder"));
  EXPECT_FALSE(std::filesystem::exists(dir / "escaped"));
}

TEST_F(WorkerFiles, ADigestCannotLeadOutOfTheCache) {
  const Finished run =
      arena(match() + hearing(R"(s|"digest":"[0-9a-f]{64}"|"digest":"../../one.sh"|)"), 1);
  EXPECT_THAT(run.err, HasSubstr("'../../one.sh' is no digest"));
}

TEST_F(WorkerFiles, AWorkerGetsNoFileButTheEvents) {
  const std::string other = arena::file_digest(dir.write("private.txt", "private"));
  const Finished run = arena(match() + saying(R"(s|want \[|&")" + other + "\",|"), 1);
  EXPECT_THAT(run.err, HasSubstr("it asked for a file that is not one of this event"));
}

}  // namespace
}  // namespace tiaojia::test
