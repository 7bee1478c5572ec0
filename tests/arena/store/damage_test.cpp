// Databases that were edited by hand, with foreign keys off as in the sqlite3 shell.
#include <fstream>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Damage : public ArenaTest {
 protected:
  Damage() { arena(quick_match() + "-event old -rounds 2", 0); }

  const std::string others = "run" + mock("c") + mock("d") + "-each depth=1 -variant waqi ";
};

TEST_F(Damage, TheGamesOfADeletedEventAreNeitherRatedNorAdopted) {
  query("DELETE FROM events");
  EXPECT_THAT(arena("ratings", 1).err, HasSubstr("results.db: 4 games left out"));
  arena(others + "-event new", 0);
  EXPECT_THAT(query("SELECT event, p1 FROM results"), ElementsAre("new|c", "new|d"));
  EXPECT_THAT(arena("ratings", 0).out, HasSubstr("Ratings from 2 games"));
  EXPECT_EQ(lines_starting(arena("export", 0).out, "[Result").size(), 2U);
  EXPECT_THAT(arena("merge results.db -db copy.db", 0).out, HasSubstr("added 2 games"));
}

TEST_F(Damage, NewcomersDoNotInheritTheGamesOfDeletedPlayersOrVariants) {
  query("DELETE FROM players; DELETE FROM variants");
  arena(others + "-event new", 0);
  EXPECT_THAT(query("SELECT event, p1 FROM results"), ElementsAre("new|c", "new|d"));
  EXPECT_THAT(arena("list", 0).err, HasSubstr("a player of the event 'old' has been deleted"));
}

TEST_F(Damage, ANewGameDoesNotInheritTheTagsOfADeletedOne) {
  dir.write("tagged.pgn", "[White \"x\"][Black \"y\"][ECO \"A00\"] 1. e4 1-0\n");
  arena("import tagged.pgn", 0);
  query("DELETE FROM games WHERE id = 5");
  arena(others, 0);
  EXPECT_THAT(arena("export", 0).out, Not(HasSubstr("A00")));
}

TEST_F(Damage, AGameWithoutItsMovesIsStillExported) {
  query("DELETE FROM game_details WHERE game = 1");
  const Finished run = arena("export", 0);
  EXPECT_EQ(lines_starting(run.out, "[Result").size(), 4U);
  EXPECT_THAT(run.err, HasSubstr("results.db: the moves of some games have been deleted"));
}

TEST_F(Damage, EveryCommandEitherWorksOrNamesTheDatabase) {
  std::filesystem::rename(dir / "results.db", dir / "sound.db");
  for (const char* edit :
       {"DELETE FROM players WHERE id = 2", "DELETE FROM variants", "DELETE FROM event_players",
        "DELETE FROM event_variants", "UPDATE variants SET definition = '['",
        "UPDATE specs SET spec = '{}'", "UPDATE games SET pair = 99", "DROP TABLE game_tags",
        "INSERT INTO event_shards VALUES (1, 0, 0)"}) {
    std::filesystem::copy_file(dir / "sound.db", dir / "results.db",
                               std::filesystem::copy_options::overwrite_existing);
    query(edit);
    for (const char* command : {"resume", "list", "export", "audit", "report -o page.html"}) {
      const Finished run = arena(command);
      if (run.status == 0) continue;
      EXPECT_EQ(run.status, 1) << edit << ", " << command;
      EXPECT_THAT(run.err, AllOf(HasSubstr("results.db"), Not(HasSubstr("::at")))) << edit;
    }
  }
}

TEST_F(Damage, AFileWithBrokenPagesIsNamed) {
  const auto size = std::filesystem::file_size(dir / "results.db");
  std::fstream(dir / "results.db").seekp(4096) << std::string(size - 4096, 'x');
  for (const char* command : {"ratings", "list", "export", "resume"}) {
    EXPECT_THAT(arena(command, 1).err, HasSubstr("the database results.db"));
  }
}

}  // namespace
}  // namespace tiaojia::test
