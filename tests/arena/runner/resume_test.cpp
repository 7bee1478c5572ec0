#include <algorithm>
#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Resume = ArenaTest;

std::string three_players() {
  return "run" + mock("a") + mock("b") + mock("c", "style=greedy") +
         "-each depth=1 -variant madelinette,mu-torere -maxmoves 10 -srand 7 -event e ";
}

void note_reported(const Rows& lines, std::set<int>& reported) {
  for (const std::string& line : lines) {
    if (!line.starts_with("Finished game ")) continue;
    EXPECT_TRUE(reported.insert(std::stoi(line.substr(14))).second) << "twice: " << line;
  }
}

TEST_F(Resume, FiftyKillsLeaveEveryGameStoredExactlyOnce) {
  const std::string event = three_players() + "-rounds 30 -concurrency 2 ";
  std::mt19937 random(50);
  std::set<int> reported;
  for (int kill = 0; kill < 50; ++kill) {
    // The pause keeps a fast machine from finishing the event early.
    const bool by_resume = !reported.empty() && kill % 2 == 0;
    Child run(arena_command((by_resume ? "resume " : event) + "-wait 40"), dir.path());
    // One in five falls in the start, when the database is created or the event is saved.
    if (kill % 5 != 0) note_reported(run.read_until("Started game"), reported);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 60'000));
    run.signal(SIGKILL);
    const Finished killed = run.wait();
    ASSERT_EQ(killed.status, 128 + SIGKILL) << killed.err;
    note_reported(lines_of(killed.out), reported);
    ASSERT_TRUE(eventually([&] { return processes().empty(); }));
    if (reported.empty()) continue;
    std::set<int> stored;
    for (const std::string& number : query("SELECT game FROM results"))
      stored.insert(std::stoi(number));
    ASSERT_TRUE(std::ranges::includes(stored, reported));
  }
  EXPECT_THAT(reported, Not(IsEmpty()));
  note_reported(lines_of(arena("resume -wait 0", 0).out), reported);
  EXPECT_EQ(value("SELECT count(*), count(DISTINCT game), max(game) FROM results"), "360|360|360");
  EXPECT_EQ(value("PRAGMA integrity_check"), "ok");
  arena(event + "-db unbroken.db", 0);
  EXPECT_EQ(games_in("results.db"), games_in("unbroken.db"));
}

TEST_F(Resume, AKilledArenaLeavesNoProcessRunning) {
  dir.write_executable("wrapper", "#!/bin/sh\nsleep 1000 &\n" + mock_command("fault=silent at=2"));
  Child run(arena_command("run -engine cmd=./wrapper -engine cmd=./wrapper -each tc=3600"),
            dir.path());
  run.read_until("Started game");
  EXPECT_THAT(processes(), testing::Contains(HasSubstr("mock-engine")));
  run.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return processes().empty(); }));
}

TEST_F(Resume, ASignalScoresNoUnfinishedGameAndSaysHowToGoOn) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::string name = "it's " + std::to_string(signal);
    // The third move, which falls in game 2, would take an hour.
    Child run(
        arena_command(
            "run" + mock("a", "fault=silent at=3 quit=ignore once=" + std::to_string(signal)) +
            mock("b", "quit=ignore") + "-each tc=3600 -srand 1 -maxmoves 2 -event \"" + name + '"'),
        dir.path());
    run.read_until("Finished game 1");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(dir / std::to_string(signal)); }));
    run.signal(signal);
    const Finished stopped = run.wait();
    EXPECT_EQ(stopped.status, 130);
    EXPECT_THAT(stopped.out, AllOf(HasSubstr("Games: 1,"), Not(HasSubstr("Finished"))));
    EXPECT_THAT(processes(), IsEmpty());
    EXPECT_THAT(arena("list", 0).out, ContainsRegex(" 1/2 +unfinished"));
    const std::string advice = lines_starting(stopped.out, "  tiaojia-arena ").at(0);
    EXPECT_THAT(lines_starting(arena(advice.substr(16), 0).out, "Finished game"),
                ElementsAre(HasSubstr("game 2 (b vs a")));
  }
  EXPECT_THAT(query("SELECT DISTINCT reason FROM results"), ElementsAre("adjudication"));
}

TEST_F(Resume, TimeSpentSuspendedLosesNoGame) {
  Child run(arena_command("run" + mock("a", "fault=silent once=marker") + mock("b") +
                          "-each st=1.5 -games 1 -variant madelinette -srand 1"),
            dir.path());
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(dir / "marker"); }));
  run.signal(SIGSTOP);
  std::this_thread::sleep_for(Patience(1700));
  run.signal(SIGCONT);
  EXPECT_EQ(run.wait().status, 0);
  expect_games_replay();
}

TEST_F(Resume, AFullDiskStopsTheRunWithEveryReportedGameStored) {
  Arguments command = arena_command(quick_match() + "-rounds 400 -maxmoves 5 -wait 2");
  command.insert(command.begin(), {"sh", "-c", "ulimit -f 600 && exec \"$@\"", "sh"});
  const Finished run = run_program(command, "", dir.path());
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("cannot write to the database"), HasSubstr("tiaojia-arena resume")));
  const std::size_t reported = lines_starting(run.out, "Finished game").size();
  EXPECT_GT(reported, 0U);
  EXPECT_EQ(value("SELECT count(*) FROM results"), std::to_string(reported));
  EXPECT_THAT(processes(), IsEmpty());
  arena("resume -wait 0", 0);
  EXPECT_EQ(value("SELECT count(DISTINCT game) FROM results"), "800");
  EXPECT_EQ(value("PRAGMA integrity_check"), "ok");
}

TEST_F(Resume, ASecondArenaMayPlayAnotherEventButNotTheSame) {
  const std::string endless = quick_match() + "-event one -rounds 1000000 -wait 20";
  Child first(arena_command(endless), dir.path());
  first.read_until("Finished game");
  EXPECT_THAT(arena(endless, 1).err, HasSubstr("another arena is already running it"));
  EXPECT_THAT(arena("resume", 1).err, HasSubstr("another arena is already running it"));
  arena(quick_match() + "-event two -rounds 5", 0);
  EXPECT_THAT(arena("list", 0).out,
              AllOf(ContainsRegex("one .* running"), ContainsRegex("10/10 +finished")));
  first.signal(SIGINT);
  EXPECT_EQ(first.wait().status, 130);
}

TEST_F(Resume, MoreRoundsAndPlayersExtendAnEvent) {
  arena(quick_match() + "-event e -rounds 2", 0);
  const Rows before = games_in("results.db");
  EXPECT_THAT(arena(quick_match() + "-event e -rounds 2", 0).out, Not(HasSubstr("Started game")));
  arena("run" + mock("new") + mock("b") + mock("a") +
            "-each depth=1 -variant madelinette -event e -rounds 3 -concurrency 2",
        0);
  const Rows after = games_in("results.db");
  ASSERT_EQ(after.size(), 18U);
  EXPECT_EQ(Rows(after.begin(), after.begin() + 4), before);
  EXPECT_THAT(query("SELECT count(*) FROM results GROUP BY p1, p2"),
              ElementsAre("3", "3", "3", "3", "3", "3"));
  EXPECT_THAT(query("SELECT count(DISTINCT opening) FROM game_details GROUP BY round"),
              ElementsAre("1", "1", "1"));
}

TEST_F(Resume, AChangeThatAffectsPlayIsRefusedByName) {
  const std::string event = quick_match() + "-event e -rounds 2 -srand 1 ";
  arena(event, 0);
  dir.write("book", "startpos\n");
  const std::vector<std::pair<std::string, std::string>> changes = {
      {"-each depth=2", "its depth was 1 and is now 2"},
      {"-each option.Hash=2", "option.hash was not set"},
      {"-each arg=style=greedy", "its command was"},
      {"-each sendmoves=true", "sendmoves"},
      {"-variant waqi", "-variant was madelinette"},
      {"-srand 2", "-srand was 1"},
      {"-maxmoves 5", "-maxmoves was not given"},
      {"-games 4", "-games"},
      {"-openings file=book", "-openings"},
      {"-rounds 1", "-rounds was 2"}};
  for (const auto& [flags, complaint] : changes)
    EXPECT_THAT(arena(event + flags, 1).err, HasSubstr(complaint));
  EXPECT_THAT(
      arena("run" + mock("a") + mock("c") + "-each depth=1 -variant madelinette -event e", 1).err,
      HasSubstr("its player b is missing"));
  EXPECT_EQ(value("SELECT count(*), (SELECT count(*) FROM players) FROM results"), "4|2");
}

TEST_F(Resume, APlayerIsItsFilesContentsAndNotTheirPaths) {
  const auto event = [](const std::string& script) {
    return "run -engine cmd=sh name=bot arg=" + script + mock("b") +
           "-each depth=1 -variant madelinette ";
  };
  dir.write("one.sh", mock_command());
  dir.write("moved/two.sh", mock_command());
  arena(event("one.sh") + "-event e", 0);
  arena(event("moved/two.sh") + "-event e -rounds 2", 0);
  dir.write("moved/two.sh", mock_command("style=greedy"));
  EXPECT_THAT(arena("resume", 1).err, HasSubstr("its file moved/two.sh has other contents"));
  arena(event("moved/two.sh"), 0);
  EXPECT_THAT(query("SELECT p1, count(*) FROM results GROUP BY p1"),
              ElementsAre("b|3", "bot|2", "bot#2|1"));
}

TEST_F(Resume, NeedsNeitherTheBookNorTheVariantFileNorTheFolder) {
  dir.write_executable("bot", "#!/bin/sh\nexec " + mock_command());
  dir.write("mine.toml", "name = 'mine'\nbase = 'wulu'\nply_limit = 30\n");
  dir.write("book", "a1a2\nb1b2\nc1c2\n");
  arena(
      "run -engine cmd=./bot -engine cmd=./bot -each depth=1 -variant-file mine.toml "
      "-openings file=book order=random -rounds 3",
      0);
  const Rows whole = games_in("results.db");
  query("PRAGMA foreign_keys = ON; DELETE FROM games WHERE number IN (2, 3, 4)");
  std::filesystem::remove(dir / "mine.toml");
  std::filesystem::remove(dir / "book");
  const TempDir elsewhere;
  const Finished run =
      run_program({arena_program(), "resume", "-db", dir / "results.db"}, "", elsewhere.path());
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(games_in("results.db"), whole);
  expect_games_replay();
}

TEST_F(Resume, ShardsTogetherHoldTheGamesOfAWholeRun) {
  const std::string event = three_players() + "-rounds 2 -games 3 ";
  arena(event + "-db whole.db", 0);
  Rows parts;
  std::set<std::string> ids;
  for (const std::string shard : {"1", "2", "3", "4", "5"}) {
    arena(std::string(event).append("-shard ").append(shard).append("/5 -db ").append(shard), 0);
    for (const std::string& game : games_in(shard)) parts.push_back(game);
    ids.insert(query("SELECT uid FROM events", shard).at(0));
  }
  EXPECT_THAT(parts, testing::UnorderedElementsAreArray(games_in("whole.db")));
  EXPECT_EQ(ids.size(), 1U);
  arena(event + "-shard 1/5 -srand 8 -db other.db", 0);
  EXPECT_FALSE(ids.contains(query("SELECT uid FROM events", "other.db").at(0)));
}

TEST_F(Resume, ListNamesTheShardsThatAreLacking) {
  arena(three_players() + "-rounds 2 -shard 2/4", 0);
  query("PRAGMA foreign_keys = ON; DELETE FROM games WHERE number = 3");
  EXPECT_THAT(arena("list", 0).out, AllOf(HasSubstr("e: missing shards 1,3,4 of 4"),
                                          HasSubstr("e: unfinished shard 2 of 4")));
  EXPECT_EQ(lines_starting(arena("resume", 0).out, "Finished game").size(), 1U);
  arena("resume -shard 4/4", 0);
  EXPECT_THAT(arena("list -json", 0).out,
              HasSubstr(R"("missing_shards":[1,3],"unfinished_shards":[])"));
  arena("resume", 0);
  EXPECT_THAT(arena("list", 0).out,
              AllOf(ContainsRegex("24/24 +finished"), Not(HasSubstr("shard"))));
}

// The dump must never be made again: it stands for the files that users have.
TEST_F(Resume, ADatabaseOfVersion1StillOpensAndGoesOn) {
  query(read_file(source_path("tests/release_1/arena/version_1.sql")));
  EXPECT_THAT(arena("list", 0).out,
              ContainsRegex("old .* 5/8 +unfinished +tiaojiaqi, mine +first, 第二"));
  expect_games_replay();
  const Rows stored = games_in("results.db");
  // The stored players are scripts that run whatever is called engine here.
  for (const char* name : {"first", "second"})
    dir.write_executable(name, "#!/bin/sh\nexec ./engine\n");
  std::filesystem::create_symlink(test_program("mock-engine"), dir / "engine");
  arena("resume -event old", 0);
  arena(
      "run -engine cmd=./first -engine cmd=./second name=第二 option.Hash=2 -each depth=1 "
      "-variant tiaojiaqi -event new",
      0);
  EXPECT_EQ(value("SELECT count(*), (SELECT count(*) FROM variants) FROM players"), "2|2");
  EXPECT_THAT(games_in("results.db"), testing::IsSupersetOf(stored));
  EXPECT_THAT(query("SELECT count(*), count(DISTINCT opening), count(DISTINCT p1) FROM results "
                    "WHERE event = 'old' GROUP BY pair"),
              ElementsAre("2|1|2", "2|1|2", "2|1|2", "2|1|2"));
}

TEST_F(Resume, ADatabaseThatIsNewerOrNotOursIsRefused) {
  arena(quick_match(), 0);
  query("PRAGMA user_version = 4");
  EXPECT_THAT(arena(quick_match(), 1).err, HasSubstr("schema version 4"));
  query("CREATE TABLE mine (x)", "other.db");
  EXPECT_THAT(arena(quick_match() + "-db other.db", 1).err, HasSubstr("some other program"));
  EXPECT_THAT(query("SELECT name FROM sqlite_master", "other.db"), ElementsAre("mine"));
  EXPECT_THAT(arena("resume -db none.db", 1).err, HasSubstr("no such file"));
}

}  // namespace
}  // namespace tiaojia::test
