// Drawn formats, and edits, through the real program.
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/support/random.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Contest : public ArenaTest {
 protected:
  /// Every second player is greedy.
  static std::string field(int players) {
    std::string line = "run -each depth=1 -variant wulu -srand 1 -maxmoves 12 winner=material";
    for (int i = 1; i <= players; ++i)
      line += mock("p" + std::to_string(i), i % 2 == 0 ? "style=greedy" : "");
    return line;
  }
  nlohmann::json standings(const std::string& event) const {
    return nlohmann::json::parse(arena("standings -json -event " + event, 0).out)["standings"];
  }
  Rows ranks(const std::string& event) const {
    Rows rows;
    for (const auto& row : standings(event))
      rows.push_back(row["rank"].dump() + " " + row["name"].get<std::string>());
    return rows;
  }

  void expect_kills_change_nothing(const std::string& event) const {
    arena(event + " -db whole.db", 0);
    const Rows whole = games_in("whole.db");
    ASSERT_GT(whole.size(), 100U);
    Random random(1);
    for (int kill = 0; kill < 50; ++kill) {
      Child run(arena_command(event + " -event e -concurrency 2 -wait 5000"), dir.path());
      // However fast the machine, a run plays at most two games, and most runs at least one.
      if (kill % 5 != 0) run.read_until(kill % 5 == 1 ? "Started game" : "Finished game");
      std::this_thread::sleep_for(Patience(random.below(kill % 5 == 0 ? 150 : 25)));
      run.signal(SIGKILL);
      ASSERT_EQ(run.wait().status, 128 + SIGKILL);
    }
    EXPECT_LT(games_in("results.db").size(), whole.size());
    EXPECT_GT(games_in("results.db").size(), whole.size() / 5);
    arena("resume -wait 0", 0);
    EXPECT_EQ(games_in("results.db"), whole);
  }
};

TEST_F(Contest, ASwissEndsAlikeAfterFiftyKills) {
  expect_kills_change_nothing(field(9) + "-tournament swiss -rounds 4 -games 8");
}

TEST_F(Contest, AKnockoutEndsAlikeAfterFiftyKills) {
  expect_kills_change_nothing(field(9) + "-tournament knockout -games 16");
}

TEST_F(Contest, ASwissGivesEachAByeOnceAndCanBeExtended) {
  arena(field(5) + "-tournament swiss -rounds 4 -event e -games 3", 0);
  const Finished run =
      arena(field(5) + "-tournament swiss -rounds 5 -event e -games 3 -concurrency 4", 0);
  EXPECT_THAT(run.out, ContainsRegex("Points +Direct encounter +Sonneborn-Berger +Buchholz"));
  EXPECT_THAT(query("SELECT count(*) FROM results GROUP BY min(p1, p2), max(p1, p2)"),
              AllOf(testing::SizeIs(10), Each("3")));
  for (const auto& row : standings("e")) EXPECT_EQ(row["free_points"], 3);
  EXPECT_THAT(arena("list", 0).out, ContainsRegex("30/30 +finished"));
  EXPECT_THAT(arena(field(5) + "-tournament swiss -rounds 6", 1).err, HasSubstr("the most is 5"));
}

TEST_F(Contest, AKnockoutHasByesPlayoffsAndThenTheHigherSeed) {
  // All games are drawn.
  arena(field(6) +
            "-tournament knockout -event e -playoffs 1 -openings plies=0 -maxmoves 1 winner=none",
        0);
  EXPECT_THAT(query("SELECT min(p1, p2), max(p1, p2), count(*) FROM results GROUP BY 1, 2 ORDER BY "
                    "min(game)"),
              ElementsAre("p4|p5|4", "p3|p6|4", "p1|p4|4", "p2|p3|4", "p1|p2|4"));
  EXPECT_THAT(ranks("e"),
              testing::UnorderedElementsAre("1 p1", "2 p2", "3 p3", "3 p4", "5 p5", "5 p6"));
  EXPECT_THAT(arena("list", 0).out, ContainsRegex("20/20 +finished"));
}

TEST_F(Contest, TheFinalistsComeFromAnEarlierEventOrAreSeededByRating) {
  arena(field(6) + "-event league -rounds 2", 0);
  const auto table = standings("league");
  arena("run -top 2 -from league -tournament knockout -event final", 0);
  EXPECT_THAT(
      query("SELECT p1, variant FROM results WHERE event = 'final' AND game <= 2 ORDER BY game"),
      ElementsAre(table[0]["name"].get<std::string>() + "|wulu",
                  table[1]["name"].get<std::string>() + "|wulu"));
  const std::string best =
      nlohmann::json::parse(arena("ratings -json", 0).out)["players"][0]["name"];
  arena(field(6) + "-tournament swiss -rounds 1 -seeding rating -event rated", 0);
  EXPECT_EQ(value("SELECT p1 FROM results WHERE event = 'rated' AND game = 1"), best);
  EXPECT_NE(best, "p1");
}

TEST_F(Contest, APlayerIsSeededByItsOwnRatingAndNotANamesakes) {
  const std::string ours = " -engine cmd=tiaojia option.Hash=1 name=";
  const std::string flags = " -variant wulu -srand 1 -maxmoves 20 winner=material -event ";
  const std::string strong = ours + "x depth=4";
  const std::string middling = ours + "y depth=1 option.Strategy=greedy";
  arena("run -rounds 4" + strong + middling + flags + "first", 0);
  arena("run -rounds 4" + ours + "x depth=1 option.Strategy=random" + middling + flags + "second",
        0);
  const std::string knockout = " -tournament knockout -seeding rating";
  arena("run" + middling + strong + knockout + flags + "own", 0);
  arena("run -top 2 -from first -each depth=3 -event top" + knockout, 0);
  EXPECT_THAT(query("SELECT p1 FROM results WHERE event IN ('own', 'top') AND game = 1"),
              testing::UnorderedElementsAre("x", "x#3"));
  EXPECT_THAT(arena("run" + middling + ours + "x depth=2" + knockout + flags + "new", 0).err,
              HasSubstr("x has no rating as it is now"));
}

TEST_F(Contest, EachRuleOfAdjudicationIsTakenFromTheEarlierEventUnlessGiven) {
  std::filesystem::create_directory(dir / "t");
  arena(quick_match("waqi") + "-event e -tables t win=3 -maxmoves 9 -draw score=7", 0);
  const auto plan = [&](const std::string& flags) {
    const std::string out = arena("run -top 2 -from e " + flags, 0).out;
    return out.substr(0, out.find("Started"));
  };
  EXPECT_THAT(plan("-resign score=500"), AllOf(HasSubstr("-tables win=3"), HasSubstr("-maxmoves 9"),
                                               HasSubstr("score=7"), HasSubstr("score=500")));
  EXPECT_THAT(plan("-maxmoves 0"), AllOf(HasSubstr("score=7"), Not(HasSubstr("-maxmoves"))));
  EXPECT_THAT(plan("-maxmoves winner=material"), HasSubstr("-maxmoves 9 winner=material"));
}

TEST_F(Contest, AFinalKeepsTheBookInAnotherOrderAndGetsTheMarginOfItsOwnLimit) {
  arena("run -variant wulu -maxmoves 1 -event e -openings builtin order=random -each tc=100" +
            mock("a") + mock("b"),
        0);
  arena("run -top 2 -from e -openings order=sequential -each st=9 -event final", 0);
  arena(quick_match("wulu") + "-maxmoves 1 -openings builtin -event plain", 0);
  EXPECT_EQ(value("SELECT count(DISTINCT opening) FROM results WHERE event != 'e'"), "1");
  EXPECT_EQ(value("SELECT limits FROM players WHERE label = 'a#2'"), "st=9 timemargin=100");
}

TEST_F(Contest, NamesakesAreToldApartByTheirSettings) {
  const std::string line = "run -variant wulu -srand 1 -maxmoves 12 winner=material" + mock("m") +
                           "depth=1" + mock("m", "fault=illegal at=2") + "depth=2" + mock("m") +
                           "depth=3 ";
  arena(line + "-event e", 0);
  arena(line + "-top 2 -from e -event final", 0);
  EXPECT_THAT(query("SELECT p1 FROM results WHERE event = 'final'"),
              testing::UnorderedElementsAre("m", "m#3"));
  arena("withdraw -event e -player m#2", 0);
  EXPECT_THAT(arena(line + "-event e -rounds 2", 0).err, HasSubstr("has been withdrawn"));
  EXPECT_EQ(standings("e").size(), 2U);
}

TEST_F(Contest, OfAKnockoutsLosersInOneRoundTheHigherSeedGoesOn) {
  // All games are drawn, so p4 has the points of one round more than p3.
  arena(field(5) + "-tournament knockout -event e -openings plies=0 -maxmoves 1 winner=none", 0);
  EXPECT_THAT(ranks("e"), ElementsAre("1 p1", "2 p2", "3 p3", "3 p4", "5 p5"));
  EXPECT_THAT(arena(field(5) + mock("guest") + "-top 3 -from e -event next", 0).err,
              HasSubstr("left out guest"));
  EXPECT_THAT(ranks("next"), testing::Contains(testing::EndsWith(" p3")));
}

TEST_F(Contest, AnImportedSwissSaysThatItsByesAreUnknown) {
  arena(field(3) + "-tournament swiss -rounds 2 -event swiss", 0);
  arena(field(3) + "-event league", 0);
  arena("export -o games.pgn", 0);
  arena("import games.pgn -db other.db", 0);
  EXPECT_THAT(arena("standings -event swiss -db other.db", 0).err, HasSubstr("byes"));
  EXPECT_THAT(arena("standings -event league -db other.db", 0).err, IsEmpty());
}

TEST_F(Contest, MaterialDecidesAnUnfinishedGame) {
  dir.write("book.txt", "o4/5/5/5/x3x x 0\noo3/5/5/5/4x o 1\no4/5/5/5/4x x 0\n");
  arena(quick_match("wulu") + "-openings book.txt -rounds 3 -games 1 -maxmoves 1 winner=material",
        0);
  EXPECT_THAT(query("SELECT result FROM results ORDER BY game"),
              ElementsAre("p1win", "p2win", "draw"));
}

TEST_F(Contest, TrueTiesShareARankEverywhere) {
  const std::string out =
      arena(field(3) + "-event e -openings plies=0 -maxmoves 1 winner=none", 0).out;
  EXPECT_THAT(ranks("e"), ElementsAre("1 p1", "1 p2", "1 p3"));
  EXPECT_THAT(out.substr(out.rfind("-----\nRank  Name")),
              Not(ContainsRegex("\n *[23] +p[123]  +[0-9]+\\.?[0-9]*  ")));
  EXPECT_THAT(lines_starting(arena("ratings -csv", 0).out, "1,"), testing::SizeIs(3));
}

TEST_F(Contest, WhatCannotBeDrawnIsRefused) {
  for (const char* flags :
       {"-tournament swiss -rounds 2 -event e -shard 1/2",
        "-tournament knockout -event e -shard 1/2", "-tournament swiss",
        "-tournament knockout -rounds 2", "-top 2", "-playoffs 1", "-seeding rating"}) {
    arena(field(4) + flags, 2);
  }
  arena(field(4) + "-tournament knockout -event e", 0);
  arena("resume -shard 1/2", 2);
  EXPECT_THAT(arena(field(5) + "-tournament knockout -event e", 1).err,
              HasSubstr("no further players"));
}

TEST_F(Contest, ANewcomerIsPlacedAmongThoseWhoCanStillPlay) {
  std::string line = field(3);
  for (const std::string name : {"gone", "changed"}) {
    dir.write_executable(name, "#!/bin/sh\nexec " + mock_command());
    line += " -engine cmd=./" + name;
  }
  arena(line + " -rounds 10 -concurrency 2", 0);
  std::filesystem::remove(dir / "gone");
  dir.write_executable("changed", "#!/bin/sh\n\nexec " + mock_command());
  const Finished run = arena("place" + mock("new", "style=greedy") +
                                 "depth=1 -error 90 -event e -srand 1 -concurrency 2 -json",
                             0);
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("left out gone: "), HasSubstr("left out changed: it has changed")));
  const auto list = nlohmann::json::parse(lines_of(run.out).back())["ratings"];
  EXPECT_EQ(list["players"], nlohmann::json::parse(arena("ratings -json", 0).out)["players"]);
  const auto& players = list["players"];
  const auto placed =
      std::ranges::find_if(players, [](const auto& player) { return player["name"] == "new"; });
  EXPECT_THAT(placed->at("error95").get<double>(), AllOf(testing::Le(90), testing::Gt(70)));
  EXPECT_THAT(arena("resume", 0).err, HasSubstr("finished already"));
}

TEST_F(Contest, APlacingGoesOnWithItsOneNewcomerAndNamesWhomItCannotUse) {
  arena("run -each depth=1 -variant wulu -maxmoves 1" + mock("far") + mock("away"), 0);
  arena(field(3) + "-rounds 3", 0);
  const std::string line = "place -event e -error 1" + mock("new") + "depth=";
  EXPECT_THAT(arena(line + "1 -rounds 2", 0).err, HasSubstr("left out far: no games link it"));
  arena(line + "1 -rounds 4", 0);
  EXPECT_THAT(arena(line + "2 -rounds 6", 1).err, HasSubstr("new is now another player"));
  EXPECT_THAT(query("SELECT label FROM players WHERE name = 'new'"), ElementsAre("new"));
  EXPECT_EQ(value("SELECT count(*) FROM results WHERE event = 'e'"), "8");
}

using Edits = Contest;

TEST_F(Edits, AWithdrawnPlayerCountsNowhereUntilThatIsUndone) {
  arena(field(3) + mock("cheat") + "-event e", 0);
  const std::string before = arena("ratings", 0).out;
  EXPECT_EQ(value("PRAGMA user_version"), "1");
  EXPECT_THAT(arena("withdraw -event e -player cheat", 0).out, HasSubstr("6 games"));
  arena(field(3) + mock("cheat") + "-event e -rounds 2", 0);
  arena("merge results.db -db copy.db", 0);
  arena("report -o page.html", 0);
  EXPECT_THAT((Rows{arena("ratings", 0).out, arena("ratings -db copy.db", 0).out,
                    arena("standings -event e", 0).out, arena("export", 0).out,
                    read_file(dir / "page.html")}),
              Each(AllOf(HasSubstr("p1"), Not(HasSubstr("cheat")))));
  EXPECT_THAT(arena("list", 0).out, ContainsRegex("12/12 +finished"));
  EXPECT_EQ(value("SELECT count(*) FROM results"), "18");
  EXPECT_EQ(games_in("copy.db"), games_in("results.db"));
  EXPECT_THAT(arena("export -withdrawn", 0).out, HasSubstr("cheat"));

  arena("withdraw -event e -player cheat -undo", 0);
  EXPECT_THAT(arena("list", 0).out, ContainsRegex("18/24 +unfinished"));
  arena("resume", 0);
  arena(field(3) + mock("cheat") + "-rounds 2 -db whole.db", 0);
  EXPECT_EQ(arena("ratings", 0).out, arena("ratings -db whole.db", 0).out);
  EXPECT_NE(arena("ratings", 0).out, before);
}

TEST_F(Edits, AResubmissionPlaysOnlyItsOwnGames) {
  for (const std::string format : {"roundrobin", "swiss -rounds 2"}) {
    std::filesystem::remove(dir / "results.db");
    dir.write_executable("bot", "#!/bin/sh\nexec " + mock_command());
    const std::string line = field(3) + "-engine cmd=./bot -event e -tournament " + format;
    arena(line, 0);
    const std::string opponents =
        "SELECT iif(p1 LIKE 'bot%', p2, p1), opening FROM results WHERE '";
    const Rows before = query(opponents + "bot' IN (p1, p2) ORDER BY game");
    EXPECT_THAT(arena("replace -event e -player bot", 1).err, HasSubstr("has not changed"));
    dir.write_executable("bot", "#!/bin/sh\nexec " + mock_command("style=greedy"));
    EXPECT_THAT(arena(line, 1).err,
                HasSubstr("tiaojia-arena replace -db results.db -event e -player bot"));
    EXPECT_EQ(lines_starting(arena("replace -event e -player bot", 0).out, "Finished game").size(),
              before.size());
    EXPECT_EQ(query(opponents + "bot#2' IN (p1, p2) ORDER BY game"), before);
    for (const auto& row : standings("e"))
      EXPECT_EQ(row["games"].get<int>() + row["free_points"].get<int>(), before.size());
    EXPECT_THAT(arena(line, 0).err, HasSubstr("finished already"));
    EXPECT_THAT(arena("withdraw -undo -event e -player bot", 1).err,
                HasSubstr("has been replaced"));
    EXPECT_THAT(arena("replace -event e -player bot#2 -engine cmd=./missing", 1).err,
                HasSubstr("./missing"));
    EXPECT_THAT(ranks("e"), testing::Contains(testing::EndsWith(" bot#2")));
  }
}

TEST_F(Edits, ASubmissionIsReadAgainAndKeepsTheOrganisersKeys) {
  const auto submit = [&](const std::string& program) {
    dir.write_executable("bots/mei/" + program, "#!/bin/sh\nexec " + mock_command());
    dir.write("bots/mei/engine.toml", "cmd = '" + program + "'");
  };
  submit("first");
  dir.write_executable("bots/.hidden", "#!/bin/sh\n");
  dir.write("bots/.gitignore", "");
  const std::string line = field(1) + "-engines bots -each option.Hash=2 -event e";
  EXPECT_THAT(arena(line, 0).err,
              AllOf(HasSubstr(".hidden is passed over"), Not(HasSubstr("git"))));
  submit("second");
  arena("replace -event e -player mei", 0);
  EXPECT_THAT(arena(line, 0).err, HasSubstr("finished already"));
  arena("replace -event e -player mei#2 -engine depth=2", 0);
  submit("third");
  arena("replace -event e -player mei#3", 0);
  EXPECT_THAT(value("SELECT command, options, limits FROM players WHERE label = 'mei#4'"),
              AllOf(HasSubstr("third"), HasSubstr("Hash"), HasSubstr("depth=2")));
  dir.write("bots/mei/engine.toml", "cmd = 'third'\ndepth = 9");
  EXPECT_THAT(arena("replace -event e -player mei#4", 1).err, HasSubstr("for the organiser"));
  for (const char* command : {"report -o page.html", "export", "ratings"})
    EXPECT_THAT(arena(command + std::string(" -exclude mei"), 0).err, HasSubstr("leaves in mei#4"));
  EXPECT_THAT(arena("export -exclude mei#4", 0).err, Not(HasSubstr("leaves in")));
}

TEST_F(Edits, AResubmissionKeepsASweptValueAndAFinalsLimits) {
  dir.write("bots/mei/engine.toml", "cmd = 'tiaojia'");
  arena(
      "run -engines bots -each depth=1 option.Threads=1 sweep=option.Hash:1,2 -maxmoves 1 -event e",
      0);
  arena("run -top 2 -from e -each depth=2 -event final", 0);
  dir.write("bots/mei/engine.toml", "cmd = 'tiaojia'\noptions = {Threads = 2, Hash = 9}");
  arena("withdraw -event final -player mei@Hash=2#2", 0);
  EXPECT_THAT(arena("replace -event final -player mei@Hash=1#2", 0).err,
              HasSubstr("option.threads=1 does not apply"));
  EXPECT_THAT(value("SELECT options, limits FROM players WHERE label = 'mei@Hash=1#3'"),
              HasSubstr(R"({"Hash":"1","Threads":"2"}|depth=2)"));
}

TEST_F(Edits, OneWhoLostInAKnockoutCanBeBroughtBack) {
  arena(field(4) + "-tournament knockout -event e", 0);
  const Rows before = ranks("e");
  for (const std::string player : {"p1", "p2", "p3", "p4"}) {
    arena("withdraw -event e -player " + player, 0);
    arena("withdraw -event e -undo -player " + player, 0);
  }
  EXPECT_EQ(ranks("e"), before);
  arena("replace -event e -engine depth=2 -player " + before[0].substr(2), 0);
  for (const std::string& loser : {before[2], before[3]}) {
    arena("withdraw -event e -player " + loser.substr(2), 0);
    arena("withdraw -event e -undo -player " + loser.substr(2), 0);
  }
}

TEST_F(Edits, AKnockoutGoesOnWithoutOneWhoCannotPlay) {
  dir.write_executable("frail",
                       "#!/bin/sh\n[ -e tried ] && exit 1\ntouch tried\nexec " + mock_command());
  const Finished run =
      arena(field(3) + "-engine cmd=./frail -tournament knockout -event e -concurrency 2", 1);
  EXPECT_THAT(run.err, HasSubstr("the next round waits"));
  arena("withdraw -event e -player frail", 0);
  arena("resume", 0);
  EXPECT_THAT(ranks("e"), ElementsAre(testing::StartsWith("1 "), testing::StartsWith("2 "),
                                      testing::StartsWith("3 ")));
  EXPECT_THAT(arena("withdraw -event e -player frail -undo", 1).err, HasSubstr("has gone on"));
}

TEST_F(Edits, AResubmissionKeepsItsSeedAndItsNewName) {
  arena(field(2) + "-tournament knockout -event e -openings plies=0 -maxmoves 1 winner=none", 0);
  arena("rename -player p1 -to team", 0);
  arena("replace -event e -player team -engine depth=2", 0);
  EXPECT_THAT(ranks("e"), ElementsAre("1 team#2", "2 p2"));
  arena("rename -player p2 -to 'C# bot'", 0);
  arena("run -top 2 -from e -each depth=3 -event next", 0);
  EXPECT_THAT(ranks("next"), ElementsAre("1 team#3", "1 C# bot#2"));
}

TEST_F(Edits, AnOlderCopyNeitherUndoesAnEditNorTakesGamesWithoutTheirDraw) {
  const std::string swiss = field(4) + "-tournament swiss -event e -rounds ";
  arena(swiss + "1", 0);
  arena("withdraw -event e -player p1", 0);
  arena("merge results.db -db old.db", 0);
  arena("withdraw -event e -player p1 -undo", 0);
  EXPECT_THAT(arena("merge old.db", 0).out, HasSubstr("different withdrawals"));
  EXPECT_EQ(standings("e").size(), 4U);
  arena(swiss + "2", 0);
  arena("export -o games.pgn", 0);
  EXPECT_THAT(arena("import games.pgn -db old.db", 1).err, HasSubstr("only merge can add to it"));
  arena("merge results.db -db old.db", 0);
  EXPECT_THAT(arena("list -db old.db", 0).out, ContainsRegex("8/8 +finished"));
}

TEST_F(Edits, NamesChangeAndTheEventGoesOn) {
  arena(field(2) + "-event e", 0);
  arena(field(2) + "-event other", 0);
  arena("rename -event e -to other", 1);
  arena("rename -player p1 -to p2", 1);
  arena("rename -event e -to 春", 0);
  arena("rename -player p1 梅", 0);
  arena(field(2) + "-event 春 -rounds 2", 0);
  EXPECT_THAT(query("SELECT p1 FROM results WHERE event = '春' ORDER BY game"),
              ElementsAre("梅", "p2", "梅", "p2"));
  arena("rename -db typo.db -event a -to b", 1);
  EXPECT_FALSE(std::filesystem::exists(dir / "typo.db"));
}

TEST_F(Edits, DeleteAsksFirst) {
  arena(field(3) + "-event e", 0);
  arena(field(2) + "-event kept", 0);
  EXPECT_THAT(arena("delete -event e", 1).err, HasSubstr("the event 'e' and its 6 games"));
  EXPECT_EQ(run_program(arena_command("delete -event e"), "n\n", dir.path()).status, 1);
  EXPECT_EQ(value("SELECT count(*) FROM games"), "8");
  EXPECT_EQ(run_program(arena_command("delete -event e"), "y\n", dir.path()).status, 0);
  EXPECT_EQ(value("SELECT (SELECT count(*) FROM game_details), (SELECT count(*) FROM players)"),
            "2|2");
  arena("delete -event kept -yes", 0);
  EXPECT_EQ(value("SELECT count(*) FROM games"), "0");
}

TEST_F(Edits, OnlyTheEventThatIsRunningIsRefused) {
  arena(field(3) + "-event old", 0);
  Child run(arena_command(field(3) + "-event live -rounds 100000 -wait 5"), dir.path());
  run.read_until("Finished game");
  for (const std::string edit :
       {"withdraw -player p1", "replace -player p2 -engine depth=2", "rename -to new"}) {
    EXPECT_THAT(arena(edit + " -event live", 1).err,
                HasSubstr("another arena is already running it"));
    arena(edit + " -event old", 0);
  }
  arena("delete -yes -event live", 1);
  arena("delete -yes -event new", 0);
  arena("rename -player p3 -to third", 0);
  run.read_until("Finished game 30 ");
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 130);
  EXPECT_THAT(ranks("live"), testing::Contains(testing::EndsWith(" third")));
}

TEST_F(Edits, ReportAndExportCanExcludeAPlayer) {
  arena(field(2) + mock("secret"), 0);
  arena("report -o page.html -exclude secret", 0);
  EXPECT_THAT((Rows{read_file(dir / "page.html"), arena("export -exclude secret", 0).out}),
              Each(AllOf(HasSubstr("p2"), Not(HasSubstr("secret")))));
  EXPECT_THAT(read_file(dir / "page.html"),
              AllOf(HasSubstr(R"("planned":2,)"), HasSubstr(R"("state":"finished")")));
  EXPECT_THAT(arena("export -exclude secrte", 1).err, HasSubstr("did you mean secret?"));
}

}  // namespace
}  // namespace tiaojia::test
