// A file of results that is imported, kept up, and imported again.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

struct Played {
  std::string p1, p2, result;
  std::string date{};
};
using Season = std::vector<Played>;

const Season first_week = {{"Ana", "Bo", "1-0"}, {"Bo", "Ana", "1-0"}};
const Season both_weeks = {first_week[0], first_week[1], {"Ana", "Bo", "0-1"}};

class GrownFile : public ArenaTest, public testing::WithParamInterface<std::string> {
 protected:
  std::string write(const std::string& stem, const Season& games) const {
    std::string text = GetParam() == "csv" ? "p1,p2,result,date\n" : "";
    for (const auto& [p1, p2, result, date] : games) {
      text +=
          GetParam() == "csv" ? fmt::format("{},{},{},{}\n", p1, p2, result, date)
          : GetParam() == "pgn"
              ? fmt::format(
                    "[Event \"Club\"]\n[Date \"{}\"]\n[White \"{}\"]\n[Black \"{}\"]\n\n{}\n\n",
                    date, p1, p2, result)
              : nlohmann::json{{"p1", p1}, {"p2", p2}, {"result", result}, {"date", date}}.dump() +
                    "\n";
    }
    dir.write(stem + "." + GetParam(), text);
    return " " + stem + "." + GetParam();
  }
  std::string import(const std::string& stem, const Season& games) const {
    return arena("import" + write(stem, games), 0).out;
  }
  /// The numbers of games and of events.
  std::string stored() const {
    return value("SELECT count(*), (SELECT count(*) FROM events) FROM results");
  }
};
INSTANTIATE_TEST_SUITE_P(Transfer, GrownFile, testing::Values("pgn", "csv", "jsonl"));

TEST_P(GrownFile, AddsOnlyItsNewGames) {
  import("week1", first_week);
  EXPECT_THAT(import("week2", both_weeks), HasSubstr("added 1 game; 2 there already\n"));
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, AddsNothingInAnOlderState) {
  import("week2", both_weeks);
  import("week1", first_week);
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, KeepsItsNewGamesWhenTheFirstFileComesAgain) {
  arena("import" + write("week1", first_week) + write("week2", both_weeks), 0);
  import("week1", first_week);
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, MayHaveAResultFilledIn) {
  import("week1", {{"Cy", "Di", "*"}, first_week[0]});
  import("week2", {{"Cy", "Di", "0-1"}, first_week[0]});
  EXPECT_EQ(stored(), "2|1");
}

TEST_P(GrownFile, MayHaveItsNewestGamesFirst) {
  import("club", first_week);
  import("club", {both_weeks[2], both_weeks[1], both_weeks[0]});
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, StillHasItsPlayerAfterARename) {
  import("week1", first_week);
  arena("rename -player Ana -to Anna", 0);
  import("week2", both_weeks);
  EXPECT_THAT(query("SELECT p1 FROM results ORDER BY game"), ElementsAre("Anna", "Bo", "Anna"));
}

TEST_P(GrownFile, StillHasItsEventAfterARename) {
  import("week1", first_week);
  arena("rename -event " + value("SELECT name FROM events") + " -to spring", 0);
  import("week2", both_weeks);
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, CountsOnceWhenTwoDatabasesThatImportedItAreMerged) {
  arena("import -db early.db" + write("week1", first_week), 0);
  arena("import -db late.db" + write("week2", both_weeks), 0);
  EXPECT_THAT(arena("merge early.db late.db", 0).out, HasSubstr("added 1 game; 2 there already"));
  arena("merge late.db early.db", 0);
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, IsRefusedIfAStoredResultWasChanged) {
  import("club", both_weeks);
  const std::string file = write("club", {first_week[0], first_week[1], {"Ana", "Bo", "1/2-1/2"}});
  EXPECT_THAT(arena("import" + file, 1).err, HasSubstr("delete the event"));
  EXPECT_EQ(stored(), "3|1");
}

TEST_P(GrownFile, IsAnotherEventIfOnlyItsStartIsTheSame) {
  import("spring", first_week);
  import("autumn", {first_week[0], {"Bo", "Ana", "0-1"}, {"Cy", "Bo", "0-1"}});
  EXPECT_EQ(stored(), "5|2");
}

TEST_P(GrownFile, IsAnotherEventIfItsGamesAreOfAnotherDay) {
  import("club", {{"Ana", "Bo", "1-0", "2026.01.05"}});
  import("club", {{"Ana", "Bo", "1-0", "2026.01.12"}});
  EXPECT_EQ(stored(), "2|2");
}

using GrownFiles = ArenaTest;

TEST_F(GrownFiles, RatingsCountTheGamesOfBothCopiesOnce) {
  const std::string game = "[Event \"Club\"]\n[White \"Ana\"]\n[Black \"Bo\"]\n\n";
  dir.write("week1.pgn", game + "1-0\n" + game + "1-0\n");
  dir.write("week2.pgn", read_file(dir / "week1.pgn") + game + "0-1\n");
  dir.write("other.pgn", game + "0-1\n");
  const auto games = [&](const std::string& files) {
    return nlohmann::json::parse(arena("ratings -json -pgn " + files, 0).out)["games"];
  };
  EXPECT_EQ(games("week1.pgn week2.pgn"), 3);
  EXPECT_EQ(games("week2.pgn week1.pgn week2.pgn"), 3);
  EXPECT_EQ(games("week1.pgn other.pgn week2.pgn"), 4);
}

/// Release 2 imported tests/arena/cases/club.csv into it, with a bye and two players José.
class ImportOfRelease2 : public ArenaTest {
 protected:
  void SetUp() override {
    const std::string sql = read_file(source_path("tests/arena/cases/club-release-2.sql"));
    ASSERT_EQ(run_program({"sqlite3", "results.db"}, sql, dir.path()).status, 0);
  }
  Rows games() const { return query("SELECT event, p1, p2 FROM results ORDER BY event, game"); }
};

TEST_F(ImportOfRelease2, IsMendedAndNotDoubledByTheSameFile) {
  arena("import" + case_file("club.csv"), 0);
  EXPECT_THAT(games(), ElementsAre("club|José|Bo", "club|Bo|José", "club|Bo|Cy"));
}

TEST_F(ImportOfRelease2, IsNotDoubledByTheGrownFile) {
  dir.write("later.csv", read_file(source_path("tests/arena/cases/club.csv")) + "Cy,Di,0-1\n");
  arena("import later.csv", 0);
  EXPECT_THAT(games(), ElementsAre("club|José|Bo", "club|Bo|José", "club|Bo|Cy", "club|Cy|Di"));
}

}  // namespace
}  // namespace tiaojia::test
