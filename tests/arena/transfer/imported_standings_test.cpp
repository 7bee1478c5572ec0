// Standings survive export and import, or the import shows none.
#include <fmt/format.h>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class ImportedStandings : public ArenaTest {
 protected:
  void play(const std::string& flags) const {
    arena("run" + mock("a") + mock("b") + mock("c") +
              "-each depth=1 -variant madelinette -event e " + flags,
          0);
  }
  void expect_none_after_export(const std::string& flags = "") const {
    for (const std::string format : {"pgn", "csv", "jsonl"}) {
      arena(fmt::format("export -o games.{} {}", format, flags), 0);
      arena(fmt::format("import games.{0} -db {0}.db", format), 0);
      expect_none_in(format + ".db");
    }
  }
  void expect_none_in(const std::string& database) const {
    EXPECT_THAT(arena("standings -event e -db " + database, 1).err, HasSubstr("was imported"));
    arena("report -o page.html -db " + database, 0);
    EXPECT_THAT(read_file(dir / "page.html"), Not(HasSubstr("\"sonneborn_berger\":")));
  }
};

TEST_F(ImportedStandings, ThoseOfARoundRobinSurvive) {
  play("");
  arena("export -o games.csv", 0);
  arena("import games.csv -db copy.db", 0);
  EXPECT_EQ(arena("standings -event e -db copy.db", 0).out, arena("standings -event e", 0).out);
  arena("report -o page.html -db copy.db", 0);
  EXPECT_THAT(read_file(dir / "page.html"), HasSubstr("\"sonneborn_berger\":"));
}

TEST_F(ImportedStandings, ASwissHasNoneEvenIfAllHaveMet) {
  play("-tournament swiss -rounds 3 -pgnout run.pgn");
  expect_none_after_export();
  arena("import run.pgn -db run.db", 0);
  expect_none_in("run.db");
}

TEST_F(ImportedStandings, AKnockoutHasNone) {
  play("-tournament knockout");
  expect_none_after_export();
}

TEST_F(ImportedStandings, AnEventWithAWithdrawalHasNone) {
  play("");
  arena("withdraw -event e -player b", 0);
  expect_none_after_export("-withdrawn");
}

TEST_F(ImportedStandings, AnotherProgramsSwissHasNone) {
  dir.write("e.csv", "p1,p2,result\na,b,1-0\nc,BYE,1-0\na,c,0-1\nb,BYE,1-0\n");
  arena("import e.csv", 0);
  expect_none_in("results.db");
}

}  // namespace
}  // namespace tiaojia::test
