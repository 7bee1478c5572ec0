// Who a player is, and whether it can play.
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Players : public ArenaTest {
 protected:
  Players() {
    dir.write("net.bin", "first");
    dir.write("lib/deep/model.py", "first");
  }

  std::string match(const std::string& keys, const std::string& deed = "pass") const {
    return "run" +
           python_bot("bot", deed + "; say('bestmove ' + move)",
                      {"EvalFile type string", "Log type string", "Style type combo var lib.txt"}) +
           keys + mock("b") + "-each depth=1 -variant wulu -maxmoves 2 ";
  }
  Rows labels() const { return query("SELECT label FROM players WHERE name = 'bot' ORDER BY id"); }
};

TEST_F(Players, TheFileThatAnOptionNamesIsPartOfThePlayer) {
  arena(match("option.EvalFile=net.bin") + "-event e", 0);
  std::filesystem::rename(dir / "net.bin", dir / "moved.bin");
  const std::string moved = match("option.EvalFile=moved.bin");
  arena(moved + "-event e -rounds 2", 0);
  dir.write("moved.bin", "other");
  for (const std::string& command : {moved + "-event e -rounds 3", std::string("resume")}) {
    EXPECT_THAT(arena(command, 1).err, HasSubstr("its option.evalfile= names other contents"));
  }
  arena(moved, 0);
  EXPECT_THAT(labels(), ElementsAre("bot", "bot#2"));
}

TEST_F(Players, FilesAddsFilesAndFolders) {
  const std::string line = match("files=net.bin files=lib");
  arena(line + "-event e", 0);
  dir.write("lib/__pycache__/model.pyc", "");
  dir.write("lib/.git/index", "");
  arena(line + "-event e -rounds 2", 0);
  dir.write("lib/deep/model.py", "other");
  EXPECT_THAT(arena("resume", 1).err, HasSubstr("its files= names other contents"));
  EXPECT_THAT(arena(match("files=missing"), 1).err, HasSubstr("cannot read"));
  EXPECT_THAT(arena(match("files=."), 2).err, HasSubstr("results.db, which this run writes to"));
}

TEST_F(Players, AFileThatChangesDuringTheRunStopsThePlayer) {
  const std::string train = "n == 4 and open('net.bin', 'a').write('more')";
  for (const char* keys : {"option.EvalFile=net.bin", "files=net.bin", "arg=net.bin"}) {
    const Finished run = arena(match(keys, train) + "-rounds 3", 1);
    EXPECT_THAT(run.err, HasSubstr("net.bin has changed since the event began"));
    EXPECT_THAT(run.out, HasSubstr("4 games unplayed"));
  }
}

TEST_F(Players, AnEnginesOwnLogAndAChoiceThatLooksLikeAFileAreNoPartOfIt) {
  const std::string line =
      match("option.Log=bot.log option.Style=lib.txt", "open('bot.log', 'a').write(move)");
  arena(line + "-event e", 0);
  dir.write("lib.txt", "");
  arena(line + "-event e -rounds 2", 0);
  arena(line, 0);
  EXPECT_THAT(labels(), ElementsAre("bot"));
}

TEST_F(Players, AFileThatItWritesLateCanBeNamedAsItsOutput) {
  const std::string learn = "n == 3 and open('memory', 'a').write(move)";
  arena(match("option.Log=memory", learn) + "-event e", 0);
  EXPECT_THAT(arena(match("option.Log=memory", learn) + "-event e -rounds 2", 1).err,
              HasSubstr("writes=FILE"));
  arena(match("option.Log=memory writes=memory", learn) + "-event e -rounds 2", 0);
  EXPECT_THAT(arena(match("option.Log=memory", learn) + "-event f -rounds 2", 1).err,
              HasSubstr("writes=FILE"));
  arena(match("option.Log=memory writes=memory", learn) + "-event f -rounds 3", 0);
}

TEST_F(Players, WeightsThatItOnlyTouchesArePartOfIt) {
  const std::string line = match("option.EvalFile=net.bin", "os.utime('net.bin')") + "-event e";
  arena(line, 0);
  dir.write("net.bin", "other");
  arena(line, 1);
}

TEST_F(Players, NoOutputReplacesOneOfItsFiles) {
  dir.write("old.log", "kept");
  for (const char* file : {"bot.py", "net.bin", "lib/deep/model.py"}) {
    arena(match("option.EvalFile=net.bin files=lib") + "-log append=false file=" + file, 2);
    EXPECT_THAT(read_file(dir / file), testing::AnyOf("first", HasSubstr("import")));
  }
  arena(match("") + "-variant unknown -log file=old.log append=false", 2);
  EXPECT_EQ(read_file(dir / "old.log"), "kept");
}

TEST_F(Players, OneThatCannotMoveIsNamedBeforeTheFirstGame) {
  const Finished run = arena_under({"sh", "-c", "exec \"$@\" 2>&1", "sh"},
                                   quick_match("waqi,wulu") + mock("frail", "fault=exit") +
                                       python_bot("chess", "say('bestmove g1f3')") +
                                       "-resign score=500 -maxmoves 1");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out.substr(0, run.out.find("Started game")),
              AllOf(HasSubstr("frail gave no legal move in a trial of waqi, wulu"),
                    HasSubstr("chess gave no legal move"), HasSubstr("g1f3"),
                    HasSubstr("a gave no score"), Not(HasSubstr("a gave no legal"))));
}

TEST_F(Players, PerfectPlayWithoutItsTableIsRefused) {
  std::filesystem::create_directory(dir / "empty");
  for (const std::string folder : {"empty", "missing"}) {
    const Finished run =
        arena(quick_match("wulu") +
                  "-engine cmd=tiaojia option.Strategy=perfect option.TablePath=" + folder,
              1);
    EXPECT_THAT(run.err, AllOf(HasSubstr("cannot play"), HasSubstr("table")));
  }
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

TEST_F(Players, OursIsNotRatedWithAnotherNetworkThanItsEvalFile) {
  const std::string broken = "-engine cmd=tiaojia depth=1 option.EvalFile=";
  for (const char* file : {"missing.tjn", "net.bin"}) {
    for (const std::string& command : {quick_match("wulu"), std::string("exam -positions 1 ")}) {
      EXPECT_THAT(arena(command + broken + file, 1).err,
                  AllOf(HasSubstr("cannot play"), HasSubstr(file)));
    }
  }
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

}  // namespace
}  // namespace tiaojia::test
