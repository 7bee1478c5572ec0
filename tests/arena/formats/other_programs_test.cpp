// Files as other programs write them, and as a full disk leaves them.
#include <nlohmann/json.hpp>

#include "arena/base/words.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class GameFiles : public ArenaTest {
 protected:
  nlohmann::json last_game() const {
    return nlohmann::json::parse(lines_of(arena("export -format jsonl", 0).out).back());
  }
  nlohmann::json imported_stats(const std::string& comment) const {
    dir.write("game.pgn", "[White \"a\"][Black \"b\"] 1. e4 {" + comment + "} 1-0\n");
    std::filesystem::remove(dir / "results.db");
    arena("import game.pgn", 0);
    return last_game()["stats"][0];
  }
};

TEST_F(GameFiles, ATornGameIsCutOffAndThoseAfterItAreWhole) {
  const Finished run = arena("import" + case_file("torn-then-appended.pgn"), 0);
  EXPECT_THAT(run.err, HasSubstr("1: the game is cut short"));
  EXPECT_THAT(query("SELECT event, game, plies FROM results"),
              ElementsAre("next2|1|4", "next2|2|4"));
}

TEST_F(GameFiles, NoTearAtAnyByteHarmsTheNextGameOrMakesUpOne) {
  arena(quick_match("wulu") + "-maxmoves 2 -event whole -db source.db -pgnout games.pgn", 0);
  const std::string pgn = read_file(dir / "games.pgn");
  const std::size_t second = pgn.rfind("[Event ");
  // From there on the result can be read, and the game is whole.
  const std::size_t tears = pgn.rfind("1/2-1/2", second) + 2;
  for (const char* joint : {"", "\n"}) {
    std::string torn;
    for (std::size_t size = 1; size < tears; ++size) {
      if (*joint == '\n' && pgn[size - 1] == '\n') continue;
      torn.append(pgn, 0, size).append(joint).append(pgn, second);
    }
    dir.write("torn.pgn", torn);
    const Finished run = arena("import torn.pgn", 0);
    const auto count = lines_starting(torn, "[GameNumber \"2\"]").size();
    EXPECT_THAT(run.out,
                HasSubstr(std::to_string(count - (*joint == '\n' ? 0 : 1)) + " there already\n"));
    EXPECT_THAT(query("SELECT event, game, plies FROM results"), ElementsAre("whole|2|4"));
  }
}

TEST_F(GameFiles, ARunAppendsToATornFileOnANewLine) {
  dir.write("games.pgn", "[Event \"to");
  arena(quick_match() + "-pgnout games.pgn", 0);
  EXPECT_EQ(lines_starting(read_file(dir / "games.pgn"), "[Event \"").size(), 3U);
}

TEST_F(GameFiles, OurOwnGamesAreReplayedOnImport) {
  arena(quick_match("wulu") + "-maxmoves 2", 0);
  query("UPDATE game_details SET moves = 'a1a1' WHERE game = 1");
  for (const std::string format : {"pgn", "csv", "jsonl"}) {
    arena("export -o games." + format, 0);
    const Finished run =
        arena(std::string("import -db ").append(format).append(" games.").append(format), 0);
    EXPECT_THAT(run.out, HasSubstr("added 1 game\n"));
    EXPECT_THAT(run.err, HasSubstr("a move is illegal"));
  }
}

TEST_F(GameFiles, EveryMoveIsNumberedForItsMover) {
  arena("run" + mock("a", "style=greedy 'score=mate 0'") + mock("b", "style=greedy") +
            "-each depth=1 -variant wumazi -srand 1 -rounds 3 -maxmoves 40",
        0);
  const VariantPtr rules = builtin_variant("wumazi");
  int extra_turns = 0;
  for (const bool with_comments : {true, false}) {
    const std::string pgn = arena("export", 0).out;
    EXPECT_THAT(pgn, Not(HasSubstr("+M0")));
    EXPECT_EQ(pgn.find("{-M0/3") != std::string::npos, with_comments);
    Game game(rules);
    bool white_is_next = false;
    bool needs_number = true;
    for (const std::string& line : lines_of(pgn)) {
      if (line.starts_with("[FEN"))
        game = Game(rules, parse_fen(rules->board, arena::split_at(line, "\"")[1]));
      if (line.starts_with('[')) continue;
      for (const std::string_view word : arena::split_at(line)) {
        if (word.ends_with('.')) {
          white_is_next = !word.ends_with("...");
          needs_number = false;
        } else if (word[0] < 'a' || word[0] > 'g' || word.ends_with('}')) {
          needs_number = true;
        } else {
          ASSERT_FALSE(needs_number) << line;
          ASSERT_EQ(game.position().side == Side::x, white_is_next) << line;
          game.play(word);
          extra_turns += (game.position().side == Side::x) == white_is_next ? 1 : 0;
          needs_number = !std::exchange(white_is_next, false);
        }
      }
    }
    query("UPDATE game_details SET stats = '[]'");
  }
  EXPECT_GT(extra_turns, 0);
}

TEST_F(GameFiles, TheCommentsOfOtherRunnersAreRead) {
  arena("import" + case_file("depth-seldepth.pgn"), 0);
  using nlohmann::json;
  EXPECT_EQ(last_game()["stats"][0],
            json::parse(R"({"score":25, "depth":12, "micros":80000, "nodes":40000})"));
  EXPECT_EQ(imported_stats("+0.25/12 338ms"),
            json::parse(R"({"score":25, "depth":12, "micros":338000})"));
  EXPECT_EQ(imported_stats("-M4 9/11 2 70"),
            json::parse(R"({"mate":-4, "depth":9, "micros":2000, "nodes":70})"));
  EXPECT_EQ(imported_stats("d=20, sd=31, mt=1500, n=9"),
            json::parse(R"({"depth":20, "micros":1500000, "nodes":9})"));
  EXPECT_EQ(imported_stats("+0.25/12 1s, scored 1/2 here"),
            json::parse(R"({"score":25, "depth":12, "micros":1000000})"));
}

TEST_F(GameFiles, OtherWordsForAForfeitCount) {
  dir.write("games.csv", "p1,p2,result,reason\nc,d,0-1,Time forfeit\nc,d,1-0,disconnect\n");
  arena("import games.csv" + case_file("termination-time.pgn"), 0);
  EXPECT_THAT(query("SELECT reason FROM results ORDER BY p1, game"),
              ElementsAre("time", "time", "crash"));
  const auto list =
      nlohmann::json::parse(arena("ratings -json -pgn" + case_file("termination-time.pgn"), 0).out);
  EXPECT_EQ(list["players"][1]["name"], "B");
  EXPECT_EQ(list["players"][1]["forfeits"], 1);
}

TEST_F(GameFiles, ChineseNamesInGbkAreReadOrRefused) {
  EXPECT_THAT(arena("ratings -pgn" + case_file("gbk-names.pgn"), 1).err, HasSubstr("-encoding"));
  arena("import -encoding gbk" + case_file("gbk-names.pgn"), 0);
  EXPECT_EQ(value("SELECT p1, p2 FROM results"), "张三|李四");
}

TEST_F(GameFiles, AnAmbiguousCsvFileIsAnErrorWithItsLine) {
  EXPECT_THAT(arena("import" + case_file("stray-quote.csv"), 1).err,
              HasSubstr("stray-quote.csv:3: "));
  dir.write("open.csv", "p1,p2,result\na,b,draw\n\"open,b,1-0\na,b,draw\n\"c\",d,0-1\n");
  EXPECT_THAT(arena("import open.csv", 1).err, HasSubstr("open.csv:3: "));
  dir.write("joined.csv", "p1,p2,result\n\"A,B,1-0\nB,C,0-1\nC\",D,0-1\n");
  EXPECT_THAT(arena("import joined.csv", 1).err, HasSubstr("joined.csv:2: stray quotes"));
  dir.write("twice.csv", "p1,p2,result,Result\na,b,1-0,0-1\n");
  EXPECT_THAT(arena("import twice.csv", 1).err,
              HasSubstr("twice.csv:1: the header has the column result twice"));
}

TEST_F(GameFiles, JsonMayBeAnArrayOrSpreadOverLines) {
  EXPECT_THAT(arena("import" + case_file("array.json"), 0).out, HasSubstr("added 1 game\n"));
  nlohmann::json game = {{"P1", "}\"]\\"}, {"p2", "{"}, {"Result", "draw"}};
  dir.write("array.json", nlohmann::json::array({game, game}).dump(2));
  game["Result"] = "1-0";
  dir.write("objects.json", game.dump(2) + '\n' + game.dump(1) + "\n{\"p1\":");
  EXPECT_THAT(arena("import array.json objects.json", 0).err, HasSubstr("1: the file ends before"));
  EXPECT_EQ(value("SELECT count(*), p1 FROM results WHERE p2 = '{'"), "4|}\"]\\");
}

TEST_F(GameFiles, AJsonArrayThatEndsBetweenGamesIsRemarkedOn) {
  dir.write("array.json", R"([{"p1": "a", "p2": "b", "result": "1-0"},)");
  EXPECT_THAT(arena("import array.json", 0).err, HasSubstr("the file ends before"));
}

TEST_F(GameFiles, ABookLineMayHaveEpdOperations) {
  const std::string fen = "o1ooo/1o3/5/1x3/x1xxx x 2";
  dir.write("book.epd",
            fen + " id \"no. #1\"; c0 \"x\";\n" + fen + " bm b2b3;\n" + fen + " remark \"a\"\n");
  arena(quick_match("wulu") + "-openings book.epd -rounds 3 -maxmoves 1", 0);
  EXPECT_THAT(query("SELECT DISTINCT opening FROM results"), ElementsAre(fen));
  for (const char* slip :
       {" b2b9; a slip", " move b2b3;", " moves zz b2b3;", " b2b3 pass b4b5 # x; y"}) {
    dir.write("book.epd", fen + slip);
    EXPECT_THAT(arena(quick_match("wulu") + "-openings book.epd", 1).err, HasSubstr("book.epd:1: "))
        << slip;
  }
}

TEST_F(GameFiles, HugeInputTakesMemoryInProportion) {
  const auto run = [&](const std::string& line) {
    // A sanitizer would otherwise hold on to all that is freed.
    Finished end = arena_under({"env", "ASAN_OPTIONS=quarantine_size_mb=4"}, line);
    EXPECT_LT(end.peak_kilobytes, 250'000) << line;
    return end;
  };
  EXPECT_THAT(run("import /dev/zero").err, HasSubstr("longer than the limit of 16 MB"));
  std::string pgn = "[White \"a\"]\n[Black \"b\"]\n\n";
  for (int ply = 0; ply < 3'000'000; ++ply) pgn += ply % 20 == 0 ? "e4\n" : "e4 ";
  dir.write("long.pgn", pgn + "1-0\n");
  EXPECT_THAT(run("import long.pgn").out, HasSubstr("added 1 game"));
  dir.write("long.pgn", pgn + "{1s} 1-0\n");
  EXPECT_THAT(run("import long.pgn").err, HasSubstr("limit of a million moves"));
}

}  // namespace
}  // namespace tiaojia::test
