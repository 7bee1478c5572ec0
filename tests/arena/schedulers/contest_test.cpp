// Drawn formats, through the real program.
#include "tests/arena/support/contest.hpp"

namespace tiaojia::test {
namespace {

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
              HasSubstr("x has changed and has no rating yet"));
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

}  // namespace
}  // namespace tiaojia::test
