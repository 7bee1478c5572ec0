#include <filesystem>

#include "tests/arena/support/arena_folder.hpp"
#include "tests/arena/support/stored_games.hpp"

namespace tiaojia::test {
namespace {

class Merge : public ArenaFolder {
 protected:
  std::string database(const std::string& name, const StoredEvent& event) {
    event.write(folder / name);
    return name;
  }
  std::string shard(int index, int count) {
    return database("shard" + std::to_string(index) + ".db", {.shard = {index, count}});
  }

  const std::string target = folder / "results.db";
};

TEST_F(Merge, ShardsMakeTheWholeEventInAnyOrder) {
  EXPECT_EQ(output({"merge", shard(3, 3), shard(1, 3)}),
            "shard3.db: added 4 games\nshard1.db: added 4 games\n");
  output({"merge", shard(2, 3)});
  EXPECT_EQ(output({"merge", "shard1.db"}), "shard1.db: added 0 games; 4 there already\n");
  EXPECT_THAT(output({"merge", "./results.db"}), HasSubstr("passed over"));
  EXPECT_EQ(output({"export"}), output({"export", "-db", database("whole.db", {})}));
  const auto events = events_in(target);
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].shards, (std::vector<arena::Shard>{{1, 3}, {2, 3}, {3, 3}}));
}

TEST_F(Merge, RefusesAShardOfADifferentEvent) {
  const std::string first = shard(1, 2);
  const arena::PlayerRecord rebuilt{.name = "new", .fingerprint = "other"};
  int copy = 0;
  for (const auto& [stray, cause] :
       {std::pair{StoredEvent{.uid = "2", .shard = {2, 2}, .seed = 2}, "seeds are 1 and 2"},
        {{.uid = "2", .first = rebuilt, .shard = {2, 2}}, "their players differ"},
        {{.name = "other", .uid = "2", .shard = {2, 2}}, "shard 2/2 of 'other' belongs to"},
        {{.first = rebuilt, .shard = {1, 2}}, "stored with other players"}}) {
    const std::string file = database("stray" + std::to_string(++copy) + ".db", stray);
    EXPECT_THAT(failure(1, {"merge", first, file}),
                testing::AllOf(HasSubstr("different event"), HasSubstr(cause)));
    EXPECT_THAT(events_in(target), testing::IsEmpty());
  }
  output({"merge", first, shard(2, 2)});
  EXPECT_THAT(failure(1, {"merge", "stray1.db"}), HasSubstr("different event"));
  EXPECT_EQ(games_in(target).size(), 12);
}

TEST_F(Merge, KeepsTwoWholeEventsOfOneName) {
  database("results.db", {});
  const StoredEvent other{.uid = "2", .first = {.name = "new", .fingerprint = "other"}, .seed = 2};
  const std::string said = output({"merge", database("other.db", other)});
  EXPECT_THAT(said, HasSubstr("The event 'match' is 'match#2' here"));
  EXPECT_THAT(said, HasSubstr("The player 'new' is 'new#2' here"));
  EXPECT_THAT(output({"merge", "other.db"}), HasSubstr("added 0 games"));
  const json list = json_output({"ratings"});
  EXPECT_EQ(player_in(list, "old")["games"], 24);
  EXPECT_EQ(player_in(list, "new#2")["points"],
            player_in(json_output({"ratings", "-db", "other.db"}), "new")["points"]);
}

TEST_F(Merge, KeepsTheLongerPlanAndTheFirstOfTwoPlayings) {
  output({"import", "-"}, output({"export", "-db", database("short.db", {.pairs = 2})}));
  output({"merge", "short.db"});
  EXPECT_EQ(events_in(target)[0].rounds(), 2);
  EXPECT_THAT(output({"merge", database("long.db", {.seed = 2}), "short.db"}),
              HasSubstr("added 8 games; 4 there already with other moves"));
  EXPECT_EQ(events_in(target)[0].planned_games, 12);
  EXPECT_EQ(games_in(target)[0].moves, StoredEvent{}.game(1).moves);
}

TEST_F(Merge, NamesAFileThatIsNoDatabase) {
  folder.write("games.pgn", pgn_games("A", "B", 9, 0, 0));
  EXPECT_THAT(failure(1, {"merge", shard(1, 2), "games.pgn"}), HasSubstr("games.pgn"));
  EXPECT_THAT(failure(1, {"merge", "none.db"}), HasSubstr("none.db: no such file"));
  EXPECT_FALSE(std::filesystem::exists(target));
}

}  // namespace
}  // namespace tiaojia::test
