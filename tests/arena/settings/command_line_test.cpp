// Nothing that is typed is dropped or changed in silence.
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using CommandLine = ArenaTest;

TEST_F(CommandLine, RepeatedVariantsAreAllPlayed) {
  for (const std::string name : {"one", "two"}) {
    dir.write(name + ".toml", "name = '" + name + "'\nbase = 'waqi'\n");
  }
  arena(quick_match("waqi") +
            "-variant wulu -variant-file one.toml -variant-file two.toml -maxmoves 2",
        0);
  EXPECT_THAT(query("SELECT DISTINCT variant FROM results ORDER BY game"),
              ElementsAre("waqi", "wulu", "one", "two"));
}

TEST_F(CommandLine, ItStillOverridesAnEventFileWithoutAWord) {
  dir.write("event.toml", "variant = 'wulu'\nrounds = 3\nmaxmoves = 1\n");
  EXPECT_THAT(arena(quick_match("waqi") + "-config event.toml -rounds 1", 0).err,
              Not(HasSubstr("replaces")));
  EXPECT_THAT(query("SELECT variant FROM results"), ElementsAre("waqi", "waqi"));
}

TEST_F(CommandLine, NoClockDoesNotReplaceATimeForEachMove) {
  for (const std::string clock : {"inf", "infinite"}) {
    EXPECT_THAT(arena(quick_match("waqi") + "-rounds 1 -each st=9 tc=" + clock, 0).err,
                Not(HasSubstr("replaces")));
  }
}

TEST_F(CommandLine, AValueThatReplacesAnotherIsNamed) {
  const Finished run = arena(quick_match() + mock("c") +
                                 "name=d -rounds 5 -rounds 1 -pgnout a.pgn -pgnout file=b.pgn "
                                 "-each plies=2 -draw score=1 score=2 -games 1 -games 1",
                             0);
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("-rounds: '1' replaces '5'"),
                    HasSubstr("-pgnout: 'file=b.pgn' replaces 'file=a.pgn'"),
                    HasSubstr("-each: 'plies=2' replaces 'depth=1'"),
                    HasSubstr("-engine: 'name=d' replaces 'name=c'"),
                    HasSubstr("-draw: 'score=2' replaces 'score=1'"), Not(HasSubstr("-games"))));
  EXPECT_THAT(arena("sprt -counts 1,2,3 elo0=0 elo1=5 elo1=9", 0).err, HasSubstr("replaces"));
}

TEST_F(CommandLine, ASandboxThatWrapsNobodyIsRefused) {
  for (const char* bot : {"bots/a", "bots/b"})
    dir.write_executable(bot, "#!/bin/sh\nexec " + mock_command());
  const std::string line = "run -engines bots -no-sandbox -each depth=1 cmd=env -variant waqi ";
  EXPECT_THAT(arena(line, 2).err, HasSubstr("-each cmd=env would run for no player"));
  EXPECT_THAT(arena(line + "-engine name=c arg=bots/a", 0).err,
              HasSubstr("-each cmd=env does not apply to a, b,"));
}

TEST_F(CommandLine, APlayersOwnKeyWinsWithAWarning) {
  const Finished run =
      arena(quick_match() + mock("c") + "depth=2 st=5" + mock("d") + "depth=1 -each tc=9", 0);
  EXPECT_THAT(run.err, AllOf(HasSubstr("-each depth=1 does not apply to c,"),
                             HasSubstr("-each tc=9 does not apply to c,")));
}

TEST_F(CommandLine, AStartPastTheBookIsNamed) {
  EXPECT_THAT(arena(quick_match("wulu") + "-maxmoves 1 -openings builtin start=50000", 0).err,
              HasSubstr("start=50000 is past the"));
}

TEST_F(CommandLine, AGauntletWithoutAnOpponentFails) {
  const Finished run =
      arena(quick_match() + "-engine cmd=./missing -tournament gauntlet -seeds 2 -skip-broken", 1);
  EXPECT_THAT(run.err, AllOf(HasSubstr("no opponent is left"), HasSubstr("./missing")));
}

TEST_F(CommandLine, NamesAndNumbersAreTakenAsTyped) {
  for (const std::string name : {"[wip]", "[a,b]", "%%", "++", "{}", "[]"}) {
    arena(quick_match() + mock(name) + "-event " + name, 0);
    EXPECT_THAT(arena("ratings -event " + name, 0).out, HasSubstr("from 6 games"));
    EXPECT_THAT(
        arena(std::string("ratings --event=").append(name).append(" -exclude ").append(name), 0)
            .out,
        HasSubstr("from 2 games"));
  }
  arena("export -event [wip] -o [wip]", 0);
  EXPECT_THAT(arena("import [wip]", 0).out, HasSubstr("6 there already"));
  EXPECT_THAT(arena("sprt -counts [1,2,3] elo0=0 elo1=5", 0).out, HasSubstr("[1, 2, 3]"));
  EXPECT_THAT(arena("ratings --event= -json", 1).err, HasSubstr("no event named ''"));
  // In octal this would be in range.
  arena("report -o page.html -games 010001", 2);
}

TEST_F(CommandLine, FastchessSpellingsAreAccepted) {
  for (const char* flags :
       {"-concurrency 0", "-concurrency -4000", "-pgnout", "-log engine=true", "-each nodes=0 st=0",
        "-each depth=0 tc=inf", "-resign score=500", "-config outname=state.json"}) {
    EXPECT_THAT(arena(quick_match() + flags, 0).out, HasSubstr("Finished game 2 ")) << flags;
  }
  EXPECT_THAT(read_file(dir / "tiaojia-arena.pgn"), HasSubstr("[Result"));
  EXPECT_THAT(read_file(dir / "tiaojia-arena.log"), HasSubstr("bestmove"));
  EXPECT_THAT(arena(quick_match() + "-repeat 4", 0).out, HasSubstr("1 round, 4 games"));
}

TEST_F(CommandLine, AnEventFileThatNestsTooDeepIsRefused) {
  std::string key = "a";
  for (int part = 0; part < 40'000; ++part) key += ".a";
  dir.write("deep.toml", "rounds = 1\n" + key + " = 1\n");
  EXPECT_THAT(arena("run -config deep.toml", 2).err,
              AllOf(HasSubstr("deep.toml:2"), HasSubstr("64")));
}

// Counting these one by one would outlast the test's patience.
TEST_F(CommandLine, AHugeShardedEventIsListed) {
  arena(quick_match() + "-event e -srand 1 -games 3 -shard 1/1000", 0);
  query("UPDATE specs SET spec = json_set(spec, '$.stages[0].rounds', 1000000000)");
  EXPECT_THAT(arena("list", 0).out, HasSubstr("unfinished shard 1 of 1000"));
}

}  // namespace
}  // namespace tiaojia::test
