#include "tests/arena/remote/workers.hpp"

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "arena/model/records.hpp"

namespace tiaojia::test {
namespace {

TEST_F(Workers, ThisMachinePlaysOnlyWithConcurrency) {
  const std::string late = worker("late", "until [ -e go ]; do sleep 0.02; done; exec " + serve());
  dir.write("go", "");
  arena(match() + "-rounds 3" + late, 0);
  EXPECT_THAT(hosts(), ElementsAre("late"));

  // Here the worker waits until this machine has played a game.
  std::filesystem::remove(dir / "go");
  Child run(arena_command(match() + "-rounds 1000 -concurrency 1 -wait 20 -event mixed" + late),
            dir.path());
  run.read_until("Finished game");
  dir.write("go", "");
  EXPECT_TRUE(eventually(
      [&] { return value("SELECT count(*) > 12 FROM game_hosts WHERE host = 'late'") == "1"; }));
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 130);
  EXPECT_EQ(hosts().size(), 2U);
  EXPECT_THAT(split_pairs(), IsEmpty());
}

TEST_F(Workers, TheRunAndStatsShowEachHost) {
  const std::string bots = sayer("nine", "9; echo info nodes 5") + sayer("bad", "x");
  const Finished run = arena("run" + rules + bots + worker("w"), 0);
  EXPECT_THAT(run.out, HasSubstr("Worker w is ready, with 1 slot\n"));
  EXPECT_THAT(run.out,
              ContainsRegex(
                  "Host +Games +Nodes/s +Forfeits +Time losses +Slots\nw +2 +[-0-9]+ +2 +0 +1\n"));
  EXPECT_THAT(arena("stats", 0).out, ContainsRegex("Time losses\nw +2 +[-0-9]+ +2 +0\n"));
  arena("merge results.db -db merged.db", 0);
  EXPECT_THAT(column("stats -db merged.db", "hosts", "forfeits"), ElementsAre("2"));
}

TEST_F(Workers, AHostsSpeedIsItsNodesOverItsTime) {
  arena(match() + worker("w"), 0);
  query("UPDATE game_details SET stats = '[[500000,1,100],[1500000,1,900]]'");
  EXPECT_THAT(column("stats", "hosts", "nodes_per_second"), ElementsAre("500.0"));
}

TEST_F(Workers, TheLogHasTheLinesOfEveryHost) {
  arena(match() + "-log file=all.log dir=logs" + worker("w"), 0);
  EXPECT_THAT(read_file(dir / "all.log"), ContainsRegex("nine\\(w:[0-9]+\\) ==== game 2"));
  EXPECT_THAT(read_file(dir / "logs/one.log"), ContainsRegex("one\\(w:[0-9]+\\) ---> bestmove 1"));
}

TEST_F(Workers, AGreetingOfTheShellIsPassedOver) {
  const Finished run = arena(
      match() + worker("w", R"(printf 'Welcome\r\n\377{"type":\nno line end'; exec )" + serve()),
      0);
  EXPECT_THAT(run.err, Not(HasSubstr("worker")));
}

TEST_F(Workers, AnEnginesStrayBytesArriveAsTheyDoOnOneMachine) {
  const std::string event = "run" + rules + sayer("nine", "9") + sayer("bad", "\xff\xfe");
  arena(event + "-db alone.db", 0);
  arena(event + worker("w"), 0);
  const std::string details = "SELECT detail FROM game_details";
  EXPECT_EQ(query(details), query(details, "alone.db"));
}

TEST_F(Workers, AnotherVersionIsLeftOut) {
  EXPECT_THAT(arena(match() + saying(R"(s|"version":"[^"]*"|"version":"0.1"|)"), 1).err,
              HasSubstr("odd is left out: its tiaojia-arena is version 0.1"));
}

TEST_F(Workers, ABuildThatLacksASettingIsLeftOut) {
  EXPECT_THAT(arena(match() + hearing(R"(s|"spec":"\{|&\\"added\\":1,|)"), 1).err,
              HasSubstr("odd is left out: its tiaojia-arena is another build"));
}

TEST_F(Workers, MoreTimedGamesThanProcessorsAreRefused) {
  EXPECT_THAT(arena(match() + "-each tc=10" + worker("w") + "slots=4096", 1).err,
              HasSubstr("w is left out: slots=4096 is more than its"));
}

TEST_F(Workers, WhenNoneCanPlayTheRunEndsWithEachReason) {
  const Finished run = arena(match() + "-event e" + worker("a", "echo no route >&2; exit 255") +
                                 worker("b", "echo Password:"),
                             1);
  EXPECT_THAT(run.err, HasSubstr("a failed, and is tried again in 0.25 s"));
  EXPECT_THAT(run.err, HasSubstr("a failed, and is tried again in 0.5 s"));
  EXPECT_THAT(run.err, HasSubstr("no worker can play:\n  a: bash exited with status 255: no route\n"
                                 "  b: bash exited with status 0: Password:\n"));
  EXPECT_THAT(run.err, HasSubstr("resume -db results.db -event e -worker cmd=bash arg=a.bash"));
  arena("resume" + worker("c"), 0);
  EXPECT_THAT(hosts(), ElementsAre("c"));
}

TEST_F(Workers, TheJobsOfASilentWorkerGoToAnother) {
  // It falls silent after its first result, and only then does the other one come.
  const std::string mute =
      worker("mute", "[ -e go ] && exit; exec " + serve() +
                         " > >(sed -u '/wire result/q'; touch go; cat 3>&1 >/dev/null)");
  const std::string other =
      worker("other", "until [ -e go ]; do sleep 0.02; done; exec " + serve());
  const Finished run = arena(match() + mute + "timeout=2" + other, 0);
  EXPECT_THAT(run.err,
              HasSubstr("mute failed, and is tried again in 0.25 s: there was no answer for 2 s"));
  EXPECT_THAT(query("SELECT host FROM game_hosts"), ElementsAre("other", "other"));
}

TEST_F(Workers, NoResultCountsTwiceOrForAnotherJob) {
  for (const char* edit :
       {"/wire result/p", R"(s/"p1":[0-9]+/"p1":77/)", R"(s/"result":[0-9]/"result":9/)"}) {
    const std::string once = "[ -e lied ] && exec " + serve() + "; touch lied; ";
    const Finished run = arena(match() + worker("w", once + "exec " + serve() + " > >(sed -uE " +
                                                         shell_quoted(edit) + ")"),
                               0);
    EXPECT_THAT(run.err, ContainsRegex("a job that it does not have|does not fit its job")) << edit;
    EXPECT_EQ(lines_starting(run.out, "Finished game").size(), 2U);
    std::filesystem::remove(dir / "lied");
  }
}

TEST_F(Workers, APlayerThatBreaksOnOneHostPlaysOnAnother) {
  // On the bad host it starts only for its trial. The other holds its first game until then.
  const std::string bot =
      sayer("frail", "9", R"([ "$BAD" ] && { [ -e tried ] && exit 1; touch tried; }
[ "$GOOD" ] && { [ -e tried ] && until [ -e "$GOOD/failed" ]; do sleep 0.02; done; touch tried; })");
  const std::string bad =
      worker("bad", "[ -e failed ] && exit; until [ -e go ]; do sleep 0.02; done; BAD=1 " +
                        serve() + "; touch failed");
  Child run(arena_command("run -rounds 3 -startup-ms 100000" + rules + bot + sayer("one", "1") +
                          bad + worker("good", "GOOD=$PWD exec " + serve())),
            dir.path());
  run.read_until("Worker good");
  dir.write("go", "");
  const Finished end = run.wait();
  EXPECT_EQ(end.status, 0);
  EXPECT_THAT(end.err, HasSubstr("frail cannot go on: it cannot be restarted"));
  EXPECT_THAT(query("SELECT host, count(*) FROM game_hosts GROUP BY 1"), ElementsAre("good|6"));
}

class StoppedCoordinator : public Workers, public testing::WithParamInterface<int> {};

TEST_P(StoppedCoordinator, LeavesNoEngineAndResumesWithOtherWorkers) {
  // In a session of its own, as on another machine, it gets no signal from here.
  const std::string far = worker("far", "exec setsid --wait " + serve()) + "timeout=2";
  Child run(arena_command(match() + "-rounds 30 -wait 100" + far), dir.path());
  run.read_until("Finished game");
  EXPECT_GT(processes_in_cache(), 0);
  run.signal(GetParam());
  EXPECT_TRUE(eventually([&] { return processes_in_cache() == 0; }));
  run.signal(SIGKILL);
  run.wait();
  arena("resume -wait 0" + worker("other"), 0);
  EXPECT_EQ(value("SELECT count(*) FROM games"), "60");
  EXPECT_THAT(hosts(), ElementsAre("far", "other"));
  EXPECT_THAT(split_pairs(), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(BySignal, StoppedCoordinator, testing::Values(SIGINT, SIGKILL, SIGSTOP));

TEST_F(Workers, AnEventFileNamesThemAndFlagsReplaceThem) {
  worker("filed");
  dir.write("event.toml",
            "[[worker]]\ncmd = 'bash'\nargs = ['filed.bash']\nname = 'filed'\nslots = 1\ncache = "
            "'cache'\n");
  arena(match() + "-config event.toml" + worker("flagged"), 0);
  EXPECT_THAT(hosts(), ElementsAre("flagged"));
  arena(match() + "-config event.toml", 0);
  EXPECT_THAT(hosts(), ElementsAre("filed", "flagged"));
}

TEST_F(Workers, WrongWordsAreRefusedBeforeAnythingIsStored) {
  for (const auto& [words, cause] :
       arena::NamedValues{{"ssh=-oProxyCommand=x", "a host cannot begin with a dash"},
                          {"ssh=", "names no host"},
                          {"slots=2", "takes one of slurm, ssh=HOST and cmd=PROGRAM"},
                          {"slurm cmd=sh", "takes one of"},
                          {"node1", "'node1' is not key=value"},
                          {"cmd=sh slots=0", "from 1 to 4096"},
                          {"ssh=a,b name=x", "name= is for a single host"},
                          {"slurm", "needs an allocation"}}) {
    const Finished run =
        arena_under({"env", "-u", "SLURM_JOB_CPUS_PER_NODE"}, match() + "-worker " + words);
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
  EXPECT_THAT(arena(match() + "-worker cmd=./missing", 1).err,
              HasSubstr("-worker: cannot run ./missing"));
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

TEST_F(Workers, TheCommandEndsWithItsInputAndRefusesATerminal) {
  EXPECT_THAT(arena("worker", 0).out, testing::StartsWith("tiaojia-wire hello "));
  EXPECT_THAT(arena_on_terminal("worker").out, HasSubstr("not to a terminal"));
}

}  // namespace
}  // namespace tiaojia::test
