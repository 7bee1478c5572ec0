// What an export or the PGN of a run gives away.
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class ExportedSecrets : public ArenaTest {
 protected:
  void play_with_a_bot_that_raises(const std::string& flags) const {
    arena("run" + python_bot("ana", "raise ValueError('my secret')") + mock("bo") +
              "-each depth=1 -variant madelinette " + flags,
          0);
  }
};

TEST_F(ExportedSecrets, AnExportHidesATracebackUnlessItIsPrivate) {
  play_with_a_bot_that_raises("");
  for (const std::string format : {"pgn", "csv", "jsonl"}) {
    EXPECT_THAT(arena("export -format " + format, 0).out,
                AllOf(HasSubstr("status 1"), Not(HasSubstr("secret")), Not(HasSubstr("ana.py"))));
    EXPECT_THAT(arena("export -private -format " + format, 0).out, HasSubstr("my secret"));
  }
}

TEST_F(ExportedSecrets, ThePgnOfARunHidesATracebackUnlessItIsPrivate) {
  play_with_a_bot_that_raises("-pgnout public.pgn");
  EXPECT_THAT(read_file(dir / "public.pgn"),
              AllOf(HasSubstr("status 1"), Not(HasSubstr("secret")), Not(HasSubstr("ana.py"))));
  play_with_a_bot_that_raises("-pgnout private.pgn -private -db other.db");
  EXPECT_THAT(read_file(dir / "private.pgn"), HasSubstr("my secret"));
}

TEST_F(ExportedSecrets, ARenamedPlayersOldNameIsHiddenUnlessTheExportIsPrivate) {
  arena("run" + mock("zhang") + mock("bo") + "-each depth=1 -variant madelinette -event e", 0);
  arena("rename -player zhang -to student-7", 0);
  for (const std::string format : {"pgn", "csv", "jsonl"}) {
    EXPECT_THAT(arena("export -format " + format, 0).out,
                AllOf(HasSubstr("student-7"), Not(HasSubstr("zhang"))));
    EXPECT_THAT(arena("export -private -format " + format, 0).out, HasSubstr("zhang"));
  }
}

TEST_F(ExportedSecrets, APlayerWhoseNameIsHiddenIsStillKnownToItsOwnDatabases) {
  arena("run" + mock("zhang") + mock("bo") + "-each depth=1 -variant madelinette -event e", 0);
  arena("merge results.db -db before.db", 0);
  arena("rename -player zhang -to student-7", 0);
  arena("export -o games.pgn", 0);
  for (const std::string database : {"results.db", "before.db"}) {
    EXPECT_THAT(arena("import games.pgn -db " + database, 0).out, HasSubstr("added 0 games"));
    EXPECT_THAT(query("SELECT count(*) FROM players", database), ElementsAre("2"));
  }
}

}  // namespace
}  // namespace tiaojia::test
