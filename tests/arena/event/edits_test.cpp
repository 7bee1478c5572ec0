// withdraw, replace, rename, delete and -exclude.
#include "tests/arena/support/contest.hpp"

namespace tiaojia::test {
namespace {

using Edits = Contest;

TEST_F(Edits, AWithdrawnPlayerCountsNowhereUntilThatIsUndone) {
  arena(field(3) + mock("cheat") + "-event e", 0);
  const std::string before = arena("ratings", 0).out;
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
    dir.write_executable("bots/mei/" + program,
                         "#!/bin/sh\n# " + program + "\nexec " + mock_command());
    dir.write("bots/mei/engine.toml", "cmd = '" + program + "'");
  };
  submit("first");
  dir.write_executable("bots/.hidden", "#!/bin/sh\n");
  dir.write("bots/.gitignore", "");
  const std::string line = field(1) + "-engines bots -no-sandbox -each option.Hash=2 -event e";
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
  for (const char* command : {"export", "ratings"})
    EXPECT_THAT(arena(command + std::string(" -exclude mei"), 0).err,
                HasSubstr("its other version mei#4"));
  EXPECT_THAT(arena("export -exclude mei#4", 0).err, Not(HasSubstr("its other version")));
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
              AllOf(HasSubstr(R"("planned":6,)"), HasSubstr(R"("state":"finished")")));
  EXPECT_THAT(arena("export -exclude secrte", 1).err, HasSubstr("did you mean secret?"));
}

}  // namespace
}  // namespace tiaojia::test
