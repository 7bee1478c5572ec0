#include <sys/stat.h>

#include <csignal>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using OutputFiles = ArenaTest;

TEST_F(OutputFiles, NoneOverwritesADatabaseOrAPartOfOne) {
  arena(quick_match(), 0);
  std::filesystem::copy_file(dir / "results.db", dir / "other.db");
  std::filesystem::create_symlink("other.db", dir / "link");
  const std::string before = read_file(dir / "other.db");
  for (const std::string file : {"other.db", "link", "other.db-wal"}) {
    for (const std::string& command :
         {quick_match() + "-log append=false file=", quick_match() + "-log file=",
          quick_match() + "-pgnout append=false file=", quick_match() + "-pgnout file=",
          std::string("resume -log append=false file="), std::string("export -o "),
          std::string("report -o ")}) {
      EXPECT_THAT(arena(command + file, 1).err, HasSubstr("a database"));
    }
  }
  EXPECT_EQ(read_file(dir / "other.db"), before);
}

TEST_F(OutputFiles, ARunKeepsItsFilesApart) {
  dir.write("book.txt", "startpos\n");
  dir.write("event.toml", "rounds = 1\n");
  for (const char* flags :
       {"-log file=results.db-wal", "-log file=x -pgnout ./x",
        "-openings file=book.txt -pgnout book.txt append=false",
        "-openings file=. -pgnout book.txt", "-config event.toml -log file=event.toml"}) {
    EXPECT_THAT(arena(quick_match() + flags, 2).err, HasSubstr("cannot")) << flags;
  }
  EXPECT_EQ(read_file(dir / "book.txt"), "startpos\n");
}

TEST_F(OutputFiles, ALogOnAFullDiskIsReportedOnceAndTheGamesGoOn) {
  const Finished run = arena(quick_match() + "-rounds 3 -log file=/dev/full", 1);
  EXPECT_THAT(lines_of(run.err),
              testing::Contains(HasSubstr("cannot write /dev/full: No space left")).Times(1));
  EXPECT_EQ(value("SELECT count(*) FROM results"), "6");
}

TEST_F(OutputFiles, AFullStandardOutputIsAFailure) {
  arena(quick_match() + "-rounds 50", 0);
  for (const char* command : {"export", "ratings", "list", "audit -json"}) {
    const Finished run = arena_under({"sh", "-c", "exec \"$@\" >/dev/full", "sh"}, command);
    EXPECT_EQ(run.status, 1) << command;
    EXPECT_THAT(run.err, HasSubstr("cannot write to standard output"));
  }
}

TEST_F(OutputFiles, AnInterruptedExportLeavesNothing) {
  arena(quick_match(), 0);
  query(
      "WITH n(i) AS (SELECT 3 UNION SELECT i + 1 FROM n WHERE i < 200000) "
      "INSERT INTO games SELECT i, event, i, 0, variant, p1, p2, 1, 3, 0 FROM n, games WHERE id = "
      "1;"
      "INSERT INTO game_details SELECT id, 0, 0, '', '', '', '', '' FROM games WHERE id > 2");
  std::filesystem::create_directory(dir / "out");
  Child run(arena_command("export -o out/games.jsonl"), dir.path());
  ASSERT_TRUE(eventually([&] { return !std::filesystem::is_empty(dir / "out"); }));
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 130);
  EXPECT_TRUE(std::filesystem::is_empty(dir / "out"));
}

TEST_F(OutputFiles, CtrlCEndsTheWaitForAPipesReader) {
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  Child run(arena_command(quick_match() + "-rounds 100000 -pgnout pipe"), dir.path());
  ASSERT_TRUE(eventually([&] {
    return std::filesystem::exists(dir / "results.db-wal") && arena("ratings").status == 0;
  }));
  run.signal(SIGINT);
  EXPECT_EQ(run.wait(std::chrono::seconds(30)).status, 130);
}

TEST_F(OutputFiles, NamesGiveATerminalNoCommands) {
  arena("import" + case_file("escapes.csv"), 0);
  dir.write("\x1b[2J.csv", "junk\n");
  for (const char* command :
       {"ratings -csv", "ratings -json", "list -json", "export", "export -format csv",
        "export -format jsonl", "export -format csv -o /dev/tty", "import \x1b[2J.csv"}) {
    EXPECT_THAT(arena_on_terminal(command).out,
                AllOf(HasSubstr("\\u00"), Not(HasSubstr("\x1b")), Not(HasSubstr("\xc2\x9b"))))
        << command;
  }
  EXPECT_THAT(arena("export -format csv", 0).out, HasSubstr("\x1b[2J")) << "a pipe gets the bytes";
}

TEST_F(OutputFiles, ASpreadsheetCanBeGivenAByteOrderMark) {
  arena(quick_match() + mock("张三"), 0);
  for (const std::string command : {"export -format csv", "ratings -csv"}) {
    EXPECT_EQ(arena(command + " -bom", 0).out, "\uFEFF" + arena(command, 0).out);
  }
  arena("export -o games.csv -bom", 0);
  EXPECT_THAT(arena("import games.csv", 0).out, HasSubstr("6 there already"));
}

TEST_F(OutputFiles, ARunThatPlaysNothingSaysWhyAndLeavesNoPgn) {
  arena(quick_match() + "-event e", 0);
  EXPECT_THAT(arena(quick_match() + "-event e -pgnout games.pgn", 0).err,
              HasSubstr("nothing was played: 'e' is finished already"));
  EXPECT_THAT(arena(quick_match() + "-event s -srand 1 -shard 2/2 -pgnout games.pgn", 0).err,
              HasSubstr("nothing was played: 's' has fewer pairs than shards"));
  arena(quick_match() + "-engine cmd=./missing -pgnout games.pgn", 1);
  EXPECT_FALSE(std::filesystem::exists(dir / "games.pgn"));
}

}  // namespace
}  // namespace tiaojia::test
