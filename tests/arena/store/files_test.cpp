// The database's files: moved, copied, locked, or another's.
#include <unistd.h>

#include <csignal>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class DatabaseFiles : public ArenaTest {
 protected:
  static Arguments endless_run() {
    return arena_command(quick_match() + "-event e -rounds 100000 -wait 5");
  }

  /// Does the deed during a run, which must then fail.
  Finished run_until_failure(const std::string& deed) {
    Child run(endless_run(), dir.path());
    run.read_until("Finished game 4 ");
    EXPECT_EQ(run_program({"sh", "-c", deed}, "", dir.path()).status, 0);
    Finished end = run.wait(std::chrono::seconds(30));
    EXPECT_EQ(end.status, 1);
    return end;
  }

  void kill_a_run() {
    Child run(endless_run(), dir.path());
    run.read_until("Finished game 4 ");
    run.signal(SIGKILL);
    run.wait();
  }

  /// Root gives up its right to ignore permissions.
  Finished as_reader(const std::string& line) const {
    if (geteuid() != 0) return arena(line);
    return arena_under({"setpriv", "--inh-caps=-all", "--bounding-set=-dac_override"}, line);
  }

  std::string shell(const std::string& line) const {
    return run_program({"sh", "-c", line}, "", dir.path()).out;
  }

  /// Every command that reads, on a copy that nobody may write to. Returns the games exported.
  std::size_t read_copy_of(const std::string& files, const std::string& folder_mode) {
    shell("rm -rf shelf merged.db; mkdir shelf; cp " + files + " shelf; chmod 444 shelf/*; chmod " +
          folder_mode + " shelf");
    const std::string before = shell("cksum shelf/*");
    for (const std::string command : {"ratings", "list", "audit", "report -o page.html"}) {
      const Finished run = as_reader(command + " -db shelf/results.db");
      EXPECT_EQ(run.status, 0) << command << ": " << run.err;
    }
    EXPECT_EQ(as_reader("merge shelf/results.db -db merged.db").status, 0);
    const std::string pgn = as_reader("export -db shelf/results.db").out;
    EXPECT_THAT(as_reader(quick_match() + "-db shelf/results.db").err,
                HasSubstr("shelf/results.db: Permission denied"));
    EXPECT_EQ(shell("cksum shelf/*; chmod 755 shelf"), before);
    return lines_starting(pgn, "[Result").size();
  }
};

TEST_F(DatabaseFiles, ARunStopsWhenItsDatabaseIsDeleted) {
  EXPECT_THAT(run_until_failure("rm results.db*").err,
              HasSubstr("results.db: it has been deleted, renamed or replaced"));
}

TEST_F(DatabaseFiles, ARunStopsWhenABackupIsCopiedOverItsDatabase) {
  arena(quick_match("waqi") + "-db backup.db", 0);
  EXPECT_THAT(run_until_failure("cp backup.db results.db").err,
              HasSubstr("it has been overwritten"));
  EXPECT_EQ(games_in("results.db"), games_in("backup.db"));
}

TEST_F(DatabaseFiles, AnotherProgramsCheckpointsAreNoOverwriting) {
  Child run(arena_command(quick_match() + "-rounds 150 -wait 2"), dir.path());
  for (int game = 0; game < 280; ++game) {
    run.read_until("Finished game");
    if (game % 5 == 0)
      query(game % 3 == 0 ? "PRAGMA wal_checkpoint(TRUNCATE)" : "PRAGMA wal_checkpoint");
  }
  EXPECT_EQ(run.wait().status, 0);
}

TEST_F(DatabaseFiles, ARenamedDatabaseKeepsEveryGameThatWasReported) {
  const Finished end = run_until_failure("mv results.db moved.db");
  EXPECT_GE(games_in("moved.db").size(), 4 + lines_starting(end.out, "Finished game").size());
}

TEST_F(DatabaseFiles, ARunStopsWhenItsLogIsDeletedAndLosesNothing) {
  const Finished end = run_until_failure("rm results.db-wal");
  EXPECT_THAT(end.err, HasSubstr("its -wal file has been deleted"));
  EXPECT_GE(games_in("results.db").size(), 4 + lines_starting(end.out, "Finished game").size());
}

TEST_F(DatabaseFiles, ACopyOfTheFileAloneGetsTheGamesThoughNoFurtherOneEnds) {
  const std::string hangs_in_game_4 =
      "import time; games = globals().get('games', 0) + 1; time.sleep(999 if games > 3 else 0); "
      "say('bestmove ' + move)";
  Child run(arena_command("run" + python_bot("a", hangs_in_game_4) + mock("b") +
                          "-each depth=1 timeout=999 -variant wulu -maxmoves 1 -rounds 9"),
            dir.path());
  run.read_until("Finished game 2 ");
  EXPECT_TRUE(eventually([&] {
    return shell(
               "rm -f copy.db*; cp results.db copy.db; sqlite3 copy.db 'SELECT count(*) >= 2 FROM "
               "results'") == "1\n";
  }));
}

TEST_F(DatabaseFiles, ReadingNeedsOnlyTheRightToReadAndLeavesNoFile) {
  arena(quick_match(), 0);
  EXPECT_EQ(read_copy_of("results.db", "555"), 2U);
  EXPECT_EQ(read_copy_of("results.db", "777"), 2U);
}

TEST_F(DatabaseFiles, AReaderSeesTheGamesInTheLogOfAKilledRun) {
  kill_a_run();
  EXPECT_GE(read_copy_of("results.db results.db-wal results.db-shm", "555"), 4U);
  EXPECT_GE(read_copy_of("results.db results.db-wal", "777"), 4U);
}

TEST_F(DatabaseFiles, CtrlCDoesNotWaitForAnotherProgramsLock) {
  Child run(endless_run(), dir.path());
  run.read_until("Finished game");
  Child holder({"sqlite3", "results.db"}, dir.path());
  holder.send(".timeout 100000\nBEGIN IMMEDIATE;\n.shell echo locked");
  holder.read_until("locked");
  while (run.read_line(Patience(300))) {
  }
  run.signal(SIGINT);
  // The lock is never released, so any wait for it fails the test.
  EXPECT_EQ(run.wait(std::chrono::seconds(30)).status, 130);
}

}  // namespace
}  // namespace tiaojia::test
