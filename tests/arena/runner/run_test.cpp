#include <sched.h>

#include "arena/base/words.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Playing = ArenaTest;

std::string real_engine(const std::string& strategy) {
  return " -engine " + shell_quoted("cmd=" + engine_program()) + " name=" + strategy +
         " option.Hash=1 option.Strategy=" + strategy + " ";
}

TEST_F(Playing, EveryVariantFinishesWithTheRealEngineAndReplays) {
  arena("run" + real_engine("alphabeta") + real_engine("random") +
            "proto=uci -each depth=2 -variant all -srand 1",
        0);
  EXPECT_EQ(value("SELECT count(*), count(DISTINCT variant) FROM results"), "36|18");
  expect_games_replay();
}

TEST_F(Playing, PairsShareAnOpeningAndSwapSides) {
  arena("run" + mock("a") + mock("b") + mock("c") + "-each depth=1 -rounds 4 -maxmoves 1 -srand 1",
        0);
  EXPECT_EQ(value("SELECT count(*) FROM results x JOIN results y ON x.pair = y.pair AND "
                  "x.opening = y.opening AND x.p1 = y.p2 AND x.p2 = y.p1"),
            "24");
  EXPECT_THAT(query("SELECT count(*) FROM results GROUP BY opening"),
              ElementsAre("6", "6", "6", "6"));
}

TEST_F(Playing, AGauntletsSeedsMeetOnlyTheOthers) {
  arena(quick_match() + mock("c") + mock("d") + "-tournament gauntlet -seeds 2", 0);
  EXPECT_THAT(query("SELECT p1 || p2 FROM results ORDER BY 1"),
              ElementsAre("ac", "ad", "bc", "bd", "ca", "cb", "da", "db"));
}

TEST_F(Playing, TheEnginesGetTheirLimitsSeedsAndDialect) {
  arena("run" + mock("a") + "tc=40/1:00+0.5 nodes=7 option.hash=2" + mock("b", "score='mate 3'") +
            "proto=uci st=9 depth=4 option.Seed=5 -openings plies=0 -maxmoves 2 -log file=log",
        0);
  const std::string log = read_file(dir / "log");
  for (const char* line :
       {"a.* <--- go p1time 60000 p2time 60000 p1inc 500 p2inc 500 movestogo 40 nodes 7\n",
        "movestogo 39", "a.* <--- setoption name Hash value 2\n", "<--- ucinewgame\n",
        "b.* <--- go movetime 9000 depth 4\n", "<--- position startpos moves [a-e1-5]{4}\n"}) {
    EXPECT_THAT(log, ContainsRegex(line));
  }
  EXPECT_THAT(log, ContainsRegex("a\\([0-9]+\\) <--- setoption name Seed value [1-9]"));
  EXPECT_THAT(log,
              Not(ContainsRegex("b\\([0-9]+\\) <--- setoption name Seed value ([^5]|5[0-9])")));
  // Depth, nodes, and a mate in three moves as five plies.
  EXPECT_THAT(value("SELECT stats ->> 1 FROM game_details"),
              ContainsRegex("^\\[[0-9]+,3,42,null,5\\]$"));
}

TEST_F(Playing, ScoresAndLengthAdjudicate) {
  const auto outcome = [&](const std::string& a, const std::string& b, const std::string& rule) {
    arena("run" + mock("a", "score='" + a + "'") + mock("b", "score='" + b + "'") +
              "-each depth=1 -variant wulu -games 1 -openings plies=0 -srand 1 -maxmoves 6 " + rule,
          0);
    return query("SELECT result, reason, plies FROM results").back();
  };
  EXPECT_EQ(outcome("cp -500", "cp 0", "-resign movecount=3 score=500"), "p2win|adjudication|5");
  EXPECT_EQ(outcome("cp 0", "mate -4", "-resign movecount=1 score=500"), "p1win|adjudication|2");
  EXPECT_EQ(outcome("cp -500", "cp 0", "-resign score=500 twosided=true"), "draw|adjudication|12");
  EXPECT_EQ(outcome("cp 5", "cp -5", "-draw movenumber=4 movecount=2 score=5"),
            "draw|adjudication|8");
  EXPECT_EQ(outcome("cp 6", "cp -5", "-draw movenumber=0 movecount=2 score=5"),
            "draw|adjudication|12");
}

TEST_F(Playing, ATestStopsAtTheSamePairWhateverTheConcurrency) {
  const std::string test = "run" + mock("new", "style=greedy") + mock("old") +
                           "-each depth=1 -variant wulu -srand 3 -sprt elo0=0 elo1=50 -event t ";
  EXPECT_THAT(arena(test, 0).out,
              AllOf(HasSubstr("H1 was accepted"), HasSubstr("normalized Elo"),
                    ContainsRegex("LLR: [23]\\...* \\(-2.94, 2.94\\) \\[0.00, 50.00\\]")));
  const auto judged = [&](const std::string& database) {
    return lines_starting(arena("sprt -event t -expect H1 -db " + database, 0).out, "Games: ");
  };
  EXPECT_THAT(judged("results.db"),
              ElementsAre(HasSubstr(" " + value("SELECT count(*) FROM results") + ",")));
  arena(test + "-concurrency 4 -db parallel.db", 0);
  EXPECT_EQ(judged("parallel.db"), judged("results.db"));
  EXPECT_THAT(arena("resume", 0).out,
              AllOf(HasSubstr("H1 was accepted"), Not(HasSubstr("Started"))));

  EXPECT_THAT(arena(test + "-rounds 2 -db capped.db", 0).out, HasSubstr("is undecided"));
  arena(test + "-db capped.db", 0);
  EXPECT_EQ(judged("capped.db"), judged("results.db"));
}

TEST_F(Playing, ATestOfNothingButDrawsEndsWithH0) {
  const Finished run = arena(quick_match("wulu") + "-maxmoves 1 -sprt elo0=0 elo1=20", 0);
  EXPECT_THAT(run.out, HasSubstr("H0 was accepted"));
  EXPECT_THAT(run.out, Not(ContainsRegex("[ -](nan|inf)|\\+/- 0\\.00")));
}

TEST_F(Playing, ABookIsPlayedInOrderAndWarnsWhenItRunsOut) {
  dir.write("book.txt", "# two\nooooo/5/5/x4/1xxxx o 1\nb1b2 b5b4\n");
  const Finished run = arena("run" + mock("a") + mock("b") +
                                 "-each depth=1 option.Seed=1 -variant wulu "
                                 "-maxmoves 3 -rounds 3 -openings file=book.txt start=2",
                             0);
  EXPECT_THAT(query("SELECT opening FROM results WHERE p1 = 'a' ORDER BY game"),
              ElementsAre("o1ooo/1o3/5/1x3/x1xxx x 2", "ooooo/5/5/x4/1xxxx o 1",
                          "o1ooo/1o3/5/1x3/x1xxx x 2"));
  EXPECT_THAT(run.err, AllOf(HasSubstr("runs out after 2 openings"),
                             HasSubstr("only 4 of the 6 games are distinct")));
}

TEST_F(Playing, ABadBookIsNamedBeforeAnyGame) {
  dir.write("book.txt", "a1a2\n\nxxxxx/5/5/5/xxxxx o\n");
  EXPECT_THAT(arena(quick_match("wulu") + "-openings file=book.txt", 1).err,
              HasSubstr("book.txt:3: the game is already over"));
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

TEST_F(Playing, SingleGamesOfARoundRobinShareOutTheFirstMove) {
  std::string line = "run -each depth=1 -variant waqi -maxmoves 1 -games 1";
  for (int player = 1; player <= 8; ++player) line += mock("p" + std::to_string(player));
  arena(line, 0);
  EXPECT_THAT(query("SELECT count(*) FROM results GROUP BY p1"),
              testing::UnorderedElementsAre("3", "3", "3", "3", "4", "4", "4", "4"));
}

TEST_F(Playing, AFolderOfBooksServesEachVariant) {
  dir.write("books/wulu.txt", "a1a2\n");
  const Finished run = arena(quick_match("wulu,waqi") + "-maxmoves 1 -openings file=books", 0);
  EXPECT_THAT(run.err, HasSubstr("no book for waqi"));
  EXPECT_EQ(value("SELECT opening FROM results WHERE variant = 'wulu'"), "ooooo/5/5/x4/1xxxx o 1");
}

TEST_F(Playing, TheBuiltInBooksAreTheShippedOnes) {
  const std::string line = quick_match("all") + "-maxmoves 1 -srand 1 -event e -openings ";
  EXPECT_THAT(arena(line + "builtin", 0).err, Not(HasSubstr("no book")));
  arena(line + shell_quoted("file=" + source_path("docs/examples/books")) + " -db files.db", 0);
  EXPECT_EQ(games_in("results.db"), games_in("files.db"));
  arena("resume -event e", 0);
  dir.write("mine.toml", "name = 'mine'\nbase = 'wulu'\nextra_turn = true");
  EXPECT_THAT(
      arena(quick_match("waqi") + "-variant-file mine.toml -maxmoves 1 -openings builtin", 0).err,
      HasSubstr("no book for mine"));
}

TEST_F(Playing, AnEventFilesPathsStartFromItsFolder) {
  dir.write("event/bot.sh", mock_command());
  dir.write("event/book.txt", "a1a2\n");
  dir.write("event/mine.toml", "name = 'mine'\nbase = 'wulu'\nply_limit = 9\n");
  dir.write_executable("event/bin/bot", "#!/bin/sh\nexec " + mock_command());
  dir.write("event/e.toml", R"(
event = "from a file"
db = "own.db"
pgnout = "games.pgn"
rounds = 5
variant-file = "mine.toml"
openings = { file = "book.txt" }
each = { tc = "60+1" }
[[engine]]
cmd = "sh"
args = ["bot.sh"]
[[engine]]
cmd = "bin/bot"
name = "乙"
options = { Hash = 3 }
)");
  arena("run -config event/e.toml -rounds 1", 0);
  EXPECT_THAT(
      query("SELECT event, variant, p1, opening, plies FROM results ORDER BY game", "event/own.db"),
      ElementsAre("from a file|mine|bot|ooooo/5/5/x4/1xxxx o 1|8",
                  "from a file|mine|乙|ooooo/5/5/x4/1xxxx o 1|8"));
  EXPECT_EQ(lines_starting(read_file(dir / "event/games.pgn"), "[Result").size(), 2U);
}

TEST_F(Playing, AnEngineWithoutACommandIsNamedWhereItWasWritten) {
  dir.write("e.toml", "[[engine]]\ncmd = 'sh'\n[[engine]]\nname = 'b'\n");
  EXPECT_THAT(arena("run -config e.toml", 2).err, HasSubstr("e.toml:3 has no cmd"));
  EXPECT_THAT(arena("run -engine name=a -engine name=b", 2).err, HasSubstr("-engine needs cmd="));
}

TEST_F(Playing, AFolderOfBotsIsRankedWithoutTheBrokenOnes) {
  const std::string starter = read_file(source_path("docs/examples/starter_bot.py"));
  dir.write("bots/张 三.py", starter);
  dir.write("bots/li.py", starter);
  dir.write("bots/broken.py", "def (");
  dir.write("bots/notes.txt", "");
  const std::string line =
      "run -engines bots -each sendmoves=true st=60 -variant waqi -event class";
  EXPECT_THAT(arena(line, 1).err, HasSubstr("SyntaxError"));
  EXPECT_THAT(arena(line + " -skip-broken", 0).err,
              AllOf(HasSubstr("left out broken"), HasSubstr("notes.txt")));
  EXPECT_THAT(query("SELECT p1 FROM results ORDER BY game"), ElementsAre("li", "张 三"));
  dir.write("bots/broken.py", starter);
  arena(line + " -update", 0);
  EXPECT_EQ(value("SELECT count(*) FROM results"), "6");
  expect_games_replay();
}

TEST_F(Playing, AffinityBindsTheEngines) {
  const std::string processor = std::to_string(sched_getcpu());
  dir.write_executable(
      "bot", "#!/bin/sh\ngrep Cpus_allowed_list /proc/self/status >bound\nexec " + mock_command());
  arena("run -engine cmd=./bot" + mock("b") + "-each depth=1 -variant waqi -use-affinity " +
            processor,
        0);
  EXPECT_EQ(read_file(dir / "bound"), "Cpus_allowed_list:\t" + processor + "\n");
  EXPECT_THAT(arena(quick_match() + "-use-affinity 1023", 2).err, HasSubstr("processor 1023"));
}

TEST_F(Playing, CommandLinesOfOtherRunnersWork) {
  const Finished fastchess = arena(
      "-recover -repeat -games 2 -rounds 2 -ratinginterval 1 -scoreinterval 1 -autosaveinterval 0 "
      "-report penta=true -variant waqi -concurrency 1 -srand 5 -resign movecount=3 score=600 "
      "-draw movenumber=34 movecount=8 score=20 -sprt elo0=-1.75 elo1=0.25 alpha=0.05 beta=0.05" +
          mock("a") + mock("b") +
          "-each tc=60+0.6 proto=uci option.Hash=16 dir=. "
          "-pgnout file=f.pgn notation=san -tb /tables",
      0);
  EXPECT_THAT(fastchess.err, AllOf(HasSubstr("-tb is ignored"), HasSubstr("notation= is ignored")));
  const Finished cutechess =
      arena(quick_match() +
                "--tournament round-robin -pgnout c.pgn fi -repeat 2 "
                "-each tc=inf -wait 1 -db c.db -debug -output format=cutechess",
            0);
  EXPECT_THAT(cutechess.out,
              ContainsRegex("Score of a vs b: [0-2] - [0-2] - [0-2]  \\[[01]\\....\\] 2\n"));
}

TEST_F(Playing, WrongUsageIsNamed) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"-round 2", "did you mean -rounds?"},
      {"-rounds 0", "-rounds '0' is not a whole number"},
      {"-rounds", "-rounds needs a value"},
      {"-variant tiaojiaq", "did you mean tiaojiaqi?"},
      {"-each tc=fast", "not a time control"},
      {"-each dept=3", "did you mean depth?"},
      {"-shard 1/2", "-shard needs -event and -srand"},
      {"-shard 1/2 -event e -srand 1 -sprt elo0=0 elo1=1", "-shard cannot be used with -sprt"},
      {"-sprt elo0=0 elo1=1" + mock("c"), "exactly two players"},
      {"-pgnout results.db", "is the database"},
      {"-quick cmd=a", "-quick is not supported"}};
  for (const auto& [flags, complaint] : mistakes) {
    EXPECT_THAT(arena(quick_match() + flags, 2).err, HasSubstr(complaint));
  }
  EXPECT_THAT(arena("run" + mock("a") + mock("b"), 2).err, HasSubstr("a has no limit"));
  EXPECT_THAT(arena("run league.toml", 2).err, HasSubstr("an event file goes after -config"));
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

}  // namespace
}  // namespace tiaojia::test
