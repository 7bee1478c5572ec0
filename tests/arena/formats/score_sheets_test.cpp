// Results as people keep them, in every format and for `ratings -pgn`.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class ScoreSheet : public ArenaTest, public testing::WithParamInterface<std::string> {
 protected:
  /// Each player with its points and games, in the order of the names. Keeps `messages`.
  Rows scores_of(const std::vector<std::array<std::string, 3>>& games) {
    const std::string format = GetParam() == "ratings" ? "pgn" : GetParam();
    std::string text = format == "csv" ? "White,Black,Result\n" : "";
    for (const auto& [p1, p2, result] : games) {
      text +=
          format == "csv" ? fmt::format("{},{},\"{}\"\n", p1, p2, result)
          : format == "pgn"
              ? fmt::format("[White \"{}\"]\n[Black \"{}\"]\n[Result \"{}\"]\n\n", p1, p2, result)
              : nlohmann::json{{"White", p1}, {"Black", p2}, {"Result", result}}.dump() + "\n";
    }
    const std::string file = dir.write("sheet." + format, text);
    Finished run = arena((GetParam() == "ratings" ? "ratings -json -pgn " : "import ") + file, 0);
    messages = run.err;
    if (GetParam() != "ratings") run = arena("ratings -json", 0);
    Rows rows;
    const auto list = nlohmann::json::parse(run.out);
    for (const auto& player : list["players"]) {
      rows.push_back(fmt::format("{} {}/{}", player["name"].get<std::string>(),
                                 player["points"].get<double>(), player["games"].get<int>()));
    }
    std::ranges::sort(rows);
    return rows;
  }

  std::string messages;
};
INSTANTIATE_TEST_SUITE_P(Formats, ScoreSheet, testing::Values("pgn", "csv", "jsonl", "ratings"));

TEST_P(ScoreSheet, NamesThatLookAlikeAreOnePlayer) {
  EXPECT_THAT(scores_of({{"Jos\u00E9", "Mei Li", "1-0"},
                         {"Jose\u0301", "Mei\u00A0Li\u00A0", "1-0"},
                         {"\u200BJos\u00E9", "\u3000Mei  Li", "0-1"}}),
              ElementsAre("Jos\u00E9 2/3", "Mei Li 1/3"));
}

TEST_P(ScoreSheet, NamesThatDifferInLetterCaseAreBothNamed) {
  EXPECT_EQ(scores_of({{"Émile", "Bo", "1-0"}, {"émile", "Bo", "0-1"}}).size(), 3U);
  EXPECT_THAT(messages, HasSubstr("'Émile' and 'émile'"));
}

TEST_P(ScoreSheet, AByeIsNoGame) {
  EXPECT_THAT(scores_of({{"Ana", "Bo", "1-0"}, {"Kofi", "BYE", "1-0"}, {"轮空", "Bo", "0-1"}}),
              ElementsAre("Ana 1/1", "Bo 0/1"));
  EXPECT_THAT(messages, HasSubstr("2: a bye is no game"));
}

TEST_P(ScoreSheet, AResultMayBeWrittenInManyWays) {
  std::vector<std::array<std::string, 3>> games;
  for (const char* result : {"1 - 0", "1：0", "1", "1.0", "0,5-0,5", "0.5", "½ : ½", "0", "0 – 1"})
    games.push_back({"Ana", "Bo", result});
  EXPECT_THAT(scores_of(games), ElementsAre("Ana 5.5/9", "Bo 3.5/9"));
}

TEST_P(ScoreSheet, AnUnreadableResultIsQuoted) {
  EXPECT_THAT(scores_of({{"Ana", "Bo", "1-0"}, {"Ana", "Bo", "1-1"}}),
              ElementsAre("Ana 1/1", "Bo 0/1"));
  EXPECT_THAT(messages, HasSubstr("'1-1'"));
}

using ScoreSheets = ArenaTest;

TEST_F(ScoreSheets, ResultsInAnotherCodeAreRefused) {
  dir.write("a.csv", "p1,p2,result\na,b,1\na,b,0\na,b,2\n");
  EXPECT_THAT(arena("import a.csv", 1).err, HasSubstr("a.csv:4: the result '2'"));
}

TEST_F(ScoreSheets, MovesMayBeCountedOrNumbered) {
  dir.write("a.csv", "p1,p2,result,moves\nAna,Bo,1-0,34\nBo,Ana,1-0,1. e4 e5 2.Nf3 1-0\n");
  dir.write("b.jsonl", R"({"p1": "Cy", "p2": "Di", "result": 0.5, "moves": 41})");
  arena("import a.csv b.jsonl", 0);
  EXPECT_THAT(query("SELECT p1, moves FROM results ORDER BY p1"),
              ElementsAre("Ana|", "Bo|e4 e5 Nf3", "Cy|"));
}

TEST_F(ScoreSheets, ANameMayBePaddedWithNulBytes) {
  dir.write("a.csv", "p1,p2,result\nAna,Bo" + std::string(2, '\0') + ",1-0\n");
  arena("import a.csv", 0);
  EXPECT_EQ(value("SELECT p2 FROM results"), "Bo");
}

TEST_F(ScoreSheets, OurOwnHeadingsWinOverOthers) {
  dir.write("a.csv", "p1,p2,white,result\nAna,Bo,Bo,1-0\n");
  arena("import a.csv", 0);
  EXPECT_EQ(value("SELECT p1, p2 FROM results"), "Ana|Bo");
}

TEST_F(ScoreSheets, ANameIsComparedWithThoseThatAreStored) {
  dir.write("a.csv", "p1,p2,result\nMei,Bo,1-0\n");
  dir.write("b.csv", "p1,p2,result\nmei,Bo,1-0\n");
  arena("import a.csv", 0);
  EXPECT_THAT(arena("import b.csv", 0).err, HasSubstr("'Mei' and 'mei'"));
}

TEST_F(ScoreSheets, CsvKeepsWhoMadeEachMove) {
  dir.write("a.pgn",
            "[White \"a\"]\n[Black \"b\"]\n[Variant \"race\"]\n[Movers \"221\"]\n\nx y z 1-0\n");
  arena("import a.pgn", 0);
  arena("export -o a.csv", 0);
  arena("import a.csv -db copy.db", 0);
  EXPECT_THAT(arena("export -format jsonl -db copy.db", 0).out, HasSubstr("\"movers\":[2,2,1]"));
}

}  // namespace
}  // namespace tiaojia::test
