#include <gmock/gmock.h>

#include "tests/arena/web/served_page.hpp"

namespace tiaojia::test {
namespace {

/// Each line of JSON is a chunk of its own, so the chunks' sizes stand on lines between them.
Json last_update(const HttpAnswer& answer) {
  const std::size_t start = answer.body.rfind("\n{") + 1;
  return Json::parse(answer.body.substr(start, answer.body.find('\n', start) - start));
}

TEST(AnalysisRoutes, ReadsWhatPeoplePaste) {
  const TempDir folder;
  const ServedPage page(folder);
  const std::string fen = "o4/5/5/5/xx3 o";
  const std::vector<std::array<std::string, 4>> cases = {
      {fen, "wulu", fen, ""},
      {fen + " 7 a5a4", "wulu", fen + " 7", "a5a4"},
      {"position fen " + fen + " moves a5a4", "wulu", fen, "a5a4"},
      {"position startpos", "wulu", "", ""},
      {"1.a1-a2?! e5–e4\r\n2. b1b2 1-0", "wulu", "", "a1a2 e5e4 b1b2"},
      {"a1xa2, e5e4，b1b2\u3000e4e3; c1c2", "wulu", "", "a1a2 e5e4 b1b2 e4e3 c1c2"},
      {"\uFEFF1. a1a2 {a comment, at last} (1. b1b2 {or so}) e5e4 $1", "wulu", "", "a1a2 e5e4"},
      {"Fen: " + fen + " 7", "wulu", fen + " 7", ""},
      {"[FEN \"" + fen + "\"]\n1... a5a4! ; b1b2\n2. b1b3!? *", "wulu", fen, "a5a4 b1b3"},
      {"[Variant \"瓦棋\"]\n\n1. c1b2 {good} a3b3 *", "waqi", "", "c1b2 a3b3"}};
  for (const auto& [text, variant, opening, moves] : cases) {
    Json game = page.ask("/api/read", {{"variant", "wulu"}, {"text", text}}).json();
    EXPECT_EQ(Json({game["variant"], game["fen"], game["moves"]}), Json({variant, opening, moves}))
        << text << game;
  }
}

TEST(AnalysisRoutes, SaysWhatIsWrongWithAPastedText) {
  const TempDir folder;
  const ServedPage page(folder);
  const std::string game = "[Variant \"wulu\"]\n\n1. a1a2 *\n\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {" \n", "no-text"},
      {"1. 2.", "no-text"},
      {"5/5 x", "fen"},
      {"a1a2 hello", "move"},
      {game + game, "several-games"},
      {"[Variant \"go\"]\n\n*", "variant"},
      {"fen", "no-text"},
      {"a1a2 {e5e4", "pgn"},
      {"a1a2 (e5e4", "pgn"},
      {"[Variant \"wulu", "pgn"}};
  for (const auto& [text, kind] : cases) {
    const HttpAnswer answer = page.ask("/api/read", {{"variant", "wulu"}, {"text", text}});
    EXPECT_EQ(answer.status, 400) << text;
    EXPECT_EQ(answer.json()["kind"], kind) << text;
  }
}

TEST(AnalysisRoutes, EndsWithThreeDifferentLines) {
  const TempDir folder;
  const ServedPage page(folder, {"-each", "depth=3"});
  const Json update = last_update(page.ask("/api/analysis", {{"variant", "wulu"}}));
  EXPECT_EQ(update["done"], true);
  const Json& lines = update["lines"];
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[0]["depth"], 3);
  EXPECT_GE(lines[0]["score"], lines[2]["score"]);
  EXPECT_NE(lines[0]["moves"][0], lines[1]["moves"][0]);
  EXPECT_EQ(page.ask("/api/analysis", {{"variant", "wulu"}, {"fen", "junk"}}).status, 400);
}

TEST(AnalysisRoutes, ReportsAFaultyEngineAndThenShowsItsMove) {
  for (const std::string fault : {"exit", "illegal"}) {
    const TempDir folder;
    const ServedPage page(folder, {"-engine", "cmd=" + test_program("mock-engine"),
                                   "arg=fault=" + fault, "arg=once=" + (folder / "done")});
    EXPECT_EQ(last_update(page.ask("/api/analysis", {{"variant", "wulu"}}))["kind"], "engine");
    EXPECT_EQ(last_update(page.ask("/api/analysis", {{"variant", "wulu"}}))["lines"].size(), 1U);
  }
}

}  // namespace
}  // namespace tiaojia::test
