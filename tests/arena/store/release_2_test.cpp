#include <nlohmann/json.hpp>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Release2 : public ArenaTest {
 protected:
  Release2() {
    std::filesystem::copy(source_path("tests/release_2/arena"), dir.path(),
                          std::filesystem::copy_options::recursive);
    // The stored players are scripts that run whatever is called engine here.
    std::filesystem::create_symlink(test_program("mock-engine"), dir / "engine");
  }

  /// The command that started the event.
  std::string command_of(const std::string& event) const {
    const std::string each =
        "-each cmd=./bot depth=1 dir=/proc/self/cwd -variant wulu -maxmoves 12 winner=material ";
    std::string field = each + "-srand 2";
    for (int i = 1; i <= 6; ++i)
      field += " -engine name=p" + std::to_string(i) + (i % 2 == 0 ? " arg=style=greedy" : "");
    std::string line = lines_starting(read_file(dir / "commands.txt"), event + ": ").at(0);
    line.erase(0, event.size() + 2);
    if (line.starts_with("run FIELD")) line.replace(4, 5, field);
    if (line.starts_with("run PAIR"))
      line.replace(4, 4, each + "-srand 6 -engine name=p2 arg=style=greedy -engine name=p1");
    return line + " -event " + event;
  }

  /// A later release may add keys.
  void expect_answer(const std::string& command, const std::string& flags = "") const {
    const auto now = nlohmann::json::parse(arena(command + " -json " + flags, 0).out).flatten();
    const auto then =
        nlohmann::json::parse(read_file(dir / ("answers/" + command + ".json"))).flatten();
    for (const auto& [path, answer] : then.items())
      EXPECT_EQ(now.value(path, nlohmann::json("missing")), answer) << command << path;
  }

  Rows results(const std::string& condition = "1", const std::string& file = "results.db") const {
    return query("SELECT * FROM results WHERE " + condition + " ORDER BY 1, 2", file);
  }

  /// The shell that wrote the file shows a null as nothing.
  Rows answers(const std::string& name) const {
    Rows rows = lines_of(read_file(dir / ("answers/" + name + ".txt")));
    for (std::string& row : rows) {
      if (const std::size_t null = row.find("win||"); null != std::string::npos)
        row.insert(null + 4, "NULL");
    }
    return rows;
  }

  void expect_all_finished() const {
    EXPECT_EQ(results("event IN ('knockout', 'single', 'tuning', 'referee', 'book')"),
              answers("finished"));
    EXPECT_THAT(results(), testing::IsSupersetOf(answers("stored")));
    for (const auto list = nlohmann::json::parse(arena("list -json", 0).out);
         const auto& event : list["events"])
      EXPECT_EQ(event["state"], "finished") << event["name"];
  }

  const Rows unfinished = {"placing", "knockout", "single", "tuning", "referee", "test", "book"};
};

TEST_F(Release2, ItsDatabaseIsReadWithoutBeingChanged) {
  const std::string before = read_file(dir / "results.db");
  expect_answer("list");
  expect_answer("standings", "-event league");
  arena("report -o page.html", 0);
  arena("merge results.db -db copy.db", 0);
  EXPECT_EQ(read_file(dir / "results.db"), before);
  expect_answer("list", "-db copy.db");
  EXPECT_EQ(results("1", "copy.db"), answers("stored"));
}

TEST_F(Release2, ItsDatabaseMigratesWhole) {
  arena("rename -event league -to other", 0);
  arena("rename -event other -to league", 0);
  EXPECT_EQ(value("PRAGMA user_version"), "3");
  EXPECT_EQ(results(), answers("stored"));
  expect_answer("list");
  EXPECT_THAT(query("PRAGMA foreign_key_check"), IsEmpty());
}

TEST_F(Release2, AMigrationThatFailsChangesNothing) {
  query("DROP TABLE sprts");
  const Rows tables = query("SELECT sql FROM sqlite_master");
  EXPECT_THAT(arena("resume -event swiss", 1).err, HasSubstr("results.db"));
  EXPECT_EQ(query("SELECT sql FROM sqlite_master"), tables);
  EXPECT_EQ(value("PRAGMA user_version"), "2");
}

TEST_F(Release2, OneDamagedEventLocksNoOtherAway) {
  query("UPDATE events SET settings = '{\"play\": 1}' WHERE name = 'league'");
  arena("resume -event tuning -wait 0", 0);
  EXPECT_THAT(arena("list", 0).err, HasSubstr("the settings of the event 'league' are damaged"));
  EXPECT_THAT(query("SELECT spec FROM specs"), testing::Contains("{\"play\": 1}"));
}

TEST_F(Release2, ItsEventsResume) {
  for (const std::string& event : unfinished) arena("resume -wait 0 -event " + event, 0);
  arena("resume -wait 0 -event swiss", 0);
  expect_all_finished();
}

TEST_F(Release2, ItsCommandsGoOnWithItsEvents) {
  for (const std::string& event : unfinished) arena(command_of(event), 0);
  arena("resume -wait 0 -event swiss", 0);
  expect_all_finished();
}

TEST_F(Release2, ItsWithdrawalCanBeUndoneAndItsResubmissionCannot) {
  arena("withdraw -event swiss -player p5 -undo", 0);
  EXPECT_THAT(arena("withdraw -event swiss -player p3 -undo", 1).err, HasSubstr("replaced"));
}

TEST_F(Release2, ItsPlayersAreTheSameInANewEvent) {
  const Rows before = query("SELECT * FROM players");
  arena(command_of("league") + "-again", 0);
  EXPECT_EQ(query("SELECT * FROM players"), before);
}

TEST_F(Release2, ItsExportsImportWhole) {
  for (const std::string format : {"pgn", "csv", "jsonl"}) {
    const std::string import = "import games." + format;
    EXPECT_THAT(arena(import, 0).out, HasSubstr("added 0 games; 105 there already\n"));
    arena(std::string(import).append(" -db ").append(format), 0);
    EXPECT_EQ(results("1", format), answers("stored"));
  }
}

}  // namespace
}  // namespace tiaojia::test
