#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Release1 : public ArenaTest {
 protected:
  Release1() {
    std::filesystem::copy(source_path("tests/release_1/arena"), dir.path(),
                          std::filesystem::copy_options::recursive);
    // The stored players are scripts that run whatever is called engine here.
    std::filesystem::create_symlink(test_program("mock-engine"), dir / "engine");
  }

  /// A later release may add keys, and round differently in the last places.
  void expect_answer(const std::string& command, const std::string& flags = "") const {
    const auto now = nlohmann::json::parse(arena(command + " -json " + flags, 0).out).flatten();
    const auto then =
        nlohmann::json::parse(read_file(dir / ("answers/" + command + ".json"))).flatten();
    for (const auto& [path, answer] : then.items()) {
      ASSERT_TRUE(now.contains(path)) << command << path;
      // Release 1 claimed certainty after seven lost pairs.
      if (command == "sprt" && (path == "/los" || path == "/elo_error95")) continue;
      if (answer.is_number_float()) {
        EXPECT_NEAR(now[path].get<double>(), answer.get<double>(), 1e-6) << command << path;
      } else {
        EXPECT_EQ(now[path], answer) << command << path;
      }
    }
  }

  Rows all_results(const std::string& database = "results.db") const {
    return query("SELECT * FROM results ORDER BY 1, 2", database);
  }
  Rows finished_results() const { return lines_of(read_file(dir / "answers/finished.txt")); }

  const std::string players =
      "run -engine cmd=./first option.Weights=weights.txt -engine cmd=./second name=第二 -each "
      "depth=1 dir=/proc/self/cwd ";
};

TEST_F(Release1, ItsDatabaseGivesTheSameAnswers) {
  expect_answer("list");
  expect_answer("ratings");
  expect_answer("sprt", "-event test");
  expect_answer("audit", "-event sharded");
  // Later releases add columns at the end.
  const std::string csv = arena("export -format csv -private", 0).out;
  EXPECT_EQ(std::regex_replace(csv, std::regex(",(tags)?\n"), "\n"), read_file(dir / "games.csv"));
}

TEST_F(Release1, ItsEventsResumeToTheSameGames) {
  for (const std::string event : {"league", "unfinished", "sharded", "test"})
    arena("resume -wait 0 -event " + event, 0);
  EXPECT_EQ(all_results(), finished_results());
}

TEST_F(Release1, ItsCommandsGoOnWithItsEvents) {
  arena("run -config league.toml", 0);
  arena(players +
            "-event unfinished -variant wulu -openings book.txt order=random -games 3 -maxmoves 15",
        0);
  arena(players + "-event sharded -srand 13 -variant mu-torere -maxmoves 15 -shard 2/3", 0);
  EXPECT_EQ(all_results(), finished_results());
}

TEST_F(Release1, AResumeStartsToWatchTheFilesThatOptionsName) {
  arena("resume -event test", 0);
  dir.write("weights.txt", "other");
  EXPECT_THAT(arena("resume -event test", 1).err,
              HasSubstr("option.weights= names other contents"));
}

TEST_F(Release1, ItsDatabaseMigratesWholeWhenItIsFirstWritten) {
  const Rows before = all_results();
  arena("withdraw -event sharded -player first", 0);
  EXPECT_EQ(value("PRAGMA user_version"), "3");
  arena("withdraw -event sharded -player first -undo", 0);
  EXPECT_EQ(all_results(), before);
  expect_answer("list");
  expect_answer("ratings");
}

TEST_F(Release1, ItsCommandsPlayTheSameGamesAfresh) {
  std::filesystem::remove(dir / "results.db");
  arena("run -config league.toml -concurrency 2", 0);
  arena(players +
            "-event unfinished -srand 12 -variant wulu -openings book.txt order=random -games 3 "
            "-rounds 4 -maxmoves 15 -db b.db",
        0);
  arena(players + "-event sharded -srand 13 -variant mu-torere -rounds 6 -maxmoves 15 -db c.db", 0);
  arena(players +
            "-event test -srand 14 -variant wulu -sprt elo0=0 elo1=100 -openings random -db d.db",
        0);
  Rows games;
  for (const char* database : {"results.db", "c.db", "d.db", "b.db"}) {
    for (const std::string& game : all_results(database)) games.push_back(game);
  }
  EXPECT_EQ(games, finished_results());
}

TEST_F(Release1, ItsExportsImportWhole) {
  for (const std::string format : {"pgn", "csv", "jsonl"}) {
    const std::string import = "import games." + format;
    EXPECT_THAT(arena(import, 0).out, HasSubstr("added 0 games; 75 there already\n"));
    EXPECT_EQ(arena(std::string(import).append(" -db ").append(format), 0).err, "");
    EXPECT_EQ(all_results(format), all_results());
    expect_answer("ratings", "-db " + format);
  }
  EXPECT_EQ(query("SELECT stats FROM game_details", "pgn"),
            query("SELECT stats FROM game_details", "jsonl"));
}

}  // namespace
}  // namespace tiaojia::test
