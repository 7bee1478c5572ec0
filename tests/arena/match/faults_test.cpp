#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "arena/base/unicode.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

struct Misdeed {
  std::string fault;
  std::string limit;
  std::string reason;
  std::string detail;
};

void PrintTo(const Misdeed& misdeed, std::ostream* out) { *out << misdeed.fault; }

class Forfeit : public ArenaTest, public testing::WithParamInterface<Misdeed> {};

// The engine errs in every process, so a second such loss shows that it was started again.
TEST_P(Forfeit, LosesTheGameAndTheEventGoesOn) {
  const auto& [fault, limit, reason, detail] = GetParam();
  const bool keeps_process = reason == "illegal-move";
  const Finished run =
      arena("run" + mock("bad", "fault=" + fault) + limit + (keeps_process ? " restart=on" : "") +
                mock("good") + "depth=1 -variant madelinette -srand 1",
            0);
  EXPECT_THAT(query("SELECT p1, result, reason FROM results ORDER BY game"),
              ElementsAre("bad|p2win|" + reason, "good|p1win|" + reason));
  EXPECT_THAT(query("SELECT detail FROM game_details"), Each(HasSubstr(detail)));
  EXPECT_THAT(run.out, HasSubstr("Finished match"));
  EXPECT_EQ(arena::valid_utf8(run.out), run.out);
  EXPECT_THAT(run.out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(processes(), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(
    Engines, Forfeit,
    testing::Values(
        Misdeed{"exit", "depth=1", "crash", "exited with status 3; stderr: last words \\xff"},
        Misdeed{"killed", "tc=600", "crash", "killed by signal 9"},
        Misdeed{"close-stdout", "tc=600", "crash", "closed its input or output"},
        Misdeed{"silent", "tc=0.2", "time", "no bestmove within 0.2 s"},
        Misdeed{"silent", "nodes=1 timeout=0.2", "stall", "no bestmove within 0.2 s"},
        Misdeed{"endless-info", "st=0.1 timemargin=50", "time", "no bestmove within 0.15 s"},
        Misdeed{"endless-info", "depth=1 timeout=0.2", "stall", "no bestmove"},
        Misdeed{"endless-line", "tc=0.2", "time", "no bestmove"},
        Misdeed{"illegal", "depth=1", "illegal-move", "'a1a1'"},
        Misdeed{"garbled", "depth=1", "illegal-move", "\\xff\\xfe"},
        Misdeed{"no-move", "depth=1", "illegal-move", "''"}));

using Faults = ArenaTest;

TEST_F(Faults, AnEngineThatCannotStartIsNamedAndNothingIsScored) {
  dir.write("plain", "#!/bin/sh\n");
  dir.write_executable("mute", "#!/bin/sh\necho broken install >&2\nexit 7\n");
  const Finished run = arena("run -engine cmd=./missing -engine cmd=./plain -engine cmd=./mute" +
                                 mock("typo") + "option.Hahs=2" + mock("range") +
                                 "option.hash=999" + mock("other", "variants=wuluu") + mock("a") +
                                 mock("b") + "-each depth=1 -variant wulu",
                             1);
  EXPECT_THAT(
      run.err,
      AllOf(HasSubstr("./missing: no such file"), HasSubstr("chmod +x"),
            HasSubstr("status 7; stderr: broken install"),
            HasSubstr("has no option Hahs; did you mean Hash?"), HasSubstr("the most is 64"),
            HasSubstr("does not play wulu; did you mean wuluu?"), HasSubstr("-skip-broken")));
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

TEST_F(Faults, AnEngineThatNeverShakesHandsIsGivenUp) {
  dir.write_executable("mute", "#!/bin/sh\nsleep 1000\n");
  const Finished run =
      arena("run -engine cmd=./mute -engine cmd=./mute -each depth=1 -startup-ms 100", 1);
  EXPECT_THAT(run.err, HasSubstr("no ugiok within 0.1 s (a UCI engine needs proto=uci)"));
  EXPECT_THAT(processes(), IsEmpty());
}

TEST_F(Faults, WhenARestartFailsItsGamesStayUnplayedAndTheRestGoOn) {
  // It starts for the trial before game 1, and then for one game.
  dir.write_executable(
      "fragile", "#!/bin/sh\necho >>starts\n[ -e mended ] && exec " + mock_command() +
                     "[ $(wc -l <starts) -gt 2 ] && exit 9\nexec " + mock_command("fault=exit"));
  const Finished run = arena("run -engine cmd=./fragile" + mock("a") + mock("b") +
                                 "-each depth=1 -variant madelinette -rounds 2",
                             1);
  EXPECT_THAT(run.err, ContainsRegex("fragile cannot go on.*it cannot be restarted"));
  EXPECT_THAT(run.out, HasSubstr("7 games unplayed"));
  EXPECT_THAT(query("SELECT game FROM results ORDER BY game"),
              ElementsAre("1", "5", "6", "11", "12"));
  dir.write("mended", "");
  arena("resume", 0);
  EXPECT_EQ(value("SELECT count(*), sum(reason = 'crash') FROM results"), "12|1");
}

TEST_F(Faults, AProgramRebuiltDuringTheRunDoesNotPlayUnderTheOldName) {
  dir.write_executable(
      "bot",
      "#!/bin/sh\necho >>starts\n[ $(wc -l <starts) = 2 ] && echo >>bot\nexec " + mock_command());
  const Finished run = arena("run -engine cmd=./bot restart=on" + mock("a") +
                                 "-each depth=1 -variant madelinette -sprt elo0=0 elo1=5",
                             1);
  EXPECT_THAT(run.err, HasSubstr("has changed since the event began"));
  EXPECT_EQ(value("SELECT count(*) FROM results"), "1");
}

TEST_F(Faults, AnEngineThatDiesBetweenGamesLosesNothing) {
  arena(
      "run" + mock("frail", "games=1") + mock("b") + "-each depth=1 -variant madelinette -rounds 2",
      0);
  EXPECT_EQ(value("SELECT count(*) FROM results"), "4");
  expect_games_replay();
}

TEST_F(Faults, ALateAnswerNeverReachesTheNextGame) {
  const Finished run = arena("run" + mock("late", "fault=slow once=marker at=2") + "tc=0.5+0.001" +
                                 mock("b") + "depth=1 -variant wulu -maxmoves 3 -srand 1 -rounds 2",
                             0);
  EXPECT_THAT(run.out, HasSubstr("{late loses on time"));
  EXPECT_THAT(
      query(
          "SELECT game, reason FROM results WHERE reason IN ('illegal-move', 'crash') OR game = 1"),
      ElementsAre("1|time"));
}

TEST_F(Faults, ASecondBestmoveIsNotTakenForTheNextAnswer) {
  arena("run" + mock("a", "fault=twice") + mock("b") + "-each depth=1 -variant madelinette", 0);
  expect_games_replay();
}

TEST_F(Faults, FloodsTakeNoMemoryAndBlockNothing) {
  const std::string rest = mock("b") + "-each depth=1 -variant madelinette -games 1 -srand 1";
  const long calm = arena("run" + mock("a") + rest, 0).peak_kilobytes;
  for (const std::string fault : {"long-line", "flood-stdout", "flood-stderr"}) {
    // A sanitizer would otherwise hold on to all that is freed.
    Arguments command =
        arena_command("run -log file=log" + mock("a", "fault=" + fault).append(rest));
    command.insert(command.begin(), {"env", "ASAN_OPTIONS=quarantine_size_mb=4"});
    const Finished run = run_program(command, "", dir.path());
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_LT(run.peak_kilobytes, calm + 50'000) << fault << " writes 100 MB";
  }
  EXPECT_LT(std::filesystem::file_size(dir / "log"), 10U << 20);
  EXPECT_EQ(value("PRAGMA integrity_check"), "ok");
  expect_games_replay();
}

TEST_F(Faults, AWrappersChildrenEndWithItEvenIfTheyIgnoreQuit) {
  dir.write_executable(
      "wrapper", "#!/bin/sh\nsleep 1000 &\nsetsid sleep 1000 &\n" + mock_command("quit=ignore"));
  arena("run -engine cmd=./wrapper" + mock("b") + "-each depth=1 -variant madelinette", 0);
  expect_games_replay();
  EXPECT_THAT(processes(), IsEmpty());
}

TEST_F(Faults, AnEngineInheritsNoOtherDescriptors) {
  dir.write_executable("wrapper",
                       "#!/bin/sh\nls -l /proc/self/fd >>descriptors\nexec " + mock_command());
  const int leaked = open(dir.write("secret", "").c_str(), O_RDONLY);
  arena("run -engine cmd=./wrapper" + mock("b") +
            "-each depth=1 -variant madelinette -concurrency 2 -pgnout games.pgn -log file=log",
        0);
  close(leaked);
  const Rows listed = lines_starting(read_file(dir / "descriptors"), "l");
  EXPECT_THAT(listed, Not(IsEmpty()));
  // The fourth is the folder that ls reads.
  EXPECT_THAT(listed, Each(ContainsRegex(" ([012] -> |3 -> /proc/)")));
}

TEST_F(Faults, LiveEnginesAreBoundedByTheConcurrencyAndLeaveNoZombies) {
  std::string line = "run -each depth=1 -variant madelinette -concurrency 2 -rounds 1000000000";
  for (int i = 0; i < 12; ++i)
    line += mock("p" + std::to_string(i), i % 2 == 0 ? "fault=exit" : "");
  Child run(arena_command(line), dir.path());
  for (int game = 0; game < 40; ++game) {
    run.read_until("Finished game");
    // Stopped, it holds still while its children are counted, zombies among them.
    run.signal(SIGSTOP);
    const std::string tasks = "/proc/" + std::to_string(run.pid()) + "/task";
    int children = 0;
    for (const auto& task : std::filesystem::directory_iterator(tasks)) {
      std::ifstream listed(task.path() / "children");
      for (pid_t child = 0; listed >> child;) ++children;
    }
    run.signal(SIGCONT);
    EXPECT_GE(children, 1);
    EXPECT_LE(children, 2 * 3 + 1) << "three for each game, and the reaper";
  }
}

TEST_F(Faults, TheDescriptorLimitIsCheckedFirst) {
  Arguments command = arena_command(quick_match() + "-concurrency 64");
  command.insert(command.begin(), {"sh", "-c", "ulimit -n 100 && exec \"$@\"", "sh"});
  const Finished run = run_program(command, "", dir.path());
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("ulimit -n"));
}

// An engine that is asked for a move while the database is locked still has its time to itself.
TEST_F(Faults, ABusyDatabaseCostsNoEngineItsTime) {
  Child run(arena_command("run" + mock("a", "delay=1") + mock("b") +
                          "-each st=2 -variant madelinette -maxmoves 20 -rounds 100 -concurrency 8 "
                          "-force-concurrency"),
            dir.path());
  run.read_until("Finished game");
  Child lock({"python3", "-c",
              "import sqlite3, time; c = sqlite3.connect('results.db', timeout=100); "
              "c.execute('BEGIN IMMEDIATE'); time.sleep(2.5)"},
             dir.path());
  EXPECT_EQ(lock.wait().status, 0);
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_EQ(value("SELECT count(*), sum(reason = 'time') FROM results"), "200|0");
}

}  // namespace
}  // namespace tiaojia::test
