#include <map>
#include <nlohmann/json.hpp>

#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

nlohmann::json mapped_positions(Arguments flags) {
  flags.insert(flags.begin(), {"map", "--json"});
  return nlohmann::json::parse(run_engine(flags).out).at("positions");
}

/// The FEN as a map holds it: with x to move, past the first move.
std::string as_mapped(const std::string& fen) {
  std::string board = fen.substr(0, fen.find(' '));
  if (fen[board.size() + 1] == 'o') {
    for (char& cell : board) cell = cell == 'x' ? 'o' : cell == 'o' ? 'x' : cell;
  }
  return board + " x 2";
}

/// Asks the engine for each position's value and moves, and for the position after each move.
void expect_map_to_agree_with_queries(const Arguments& variant) {
  const nlohmann::json positions = mapped_positions(variant);
  std::string questions;
  std::vector<std::string> expected;
  for (const auto& position : positions) {
    const std::string setting = "position fen " + position["fen"].get<std::string>();
    std::string moves;
    for (const auto& move : position["moves"]) {
      moves += " " + move["move"].get<std::string>();
      if (move["to"].is_null()) continue;
      questions += setting + " moves " + move["move"].get<std::string>() + "\nquery fen\n";
      expected.push_back(move["to"]);
    }
    questions += setting + "\nquery value\nquery moves\n";
    expected.insert(expected.end(), {position["value"], moves.empty() ? "" : moves.substr(1)});
  }
  std::vector<std::string> answers;
  for (const std::string& line : lines_of(run_engine(variant, questions).out)) {
    const std::string answer = line.substr(std::min(line.size(), sizeof "response"));
    answers.push_back(answer.ends_with(" 3") && answer.find('/') != answer.npos ? as_mapped(answer)
                                                                                : answer);
  }
  ASSERT_FALSE(expected.empty());
  EXPECT_EQ(answers, expected);
}

TEST(Map, OfTheWellHasThirtyPositions) {
  std::map<std::string, int> counts;
  for (const auto& position : mapped_positions({"--variant", "xifu-tiaojing"})) {
    ++counts[position["value"]];
  }
  EXPECT_EQ(counts, (std::map<std::string, int>{{"loss 0", 2}, {"win 1", 4}, {"draw", 24}}));
}

TEST(Map, AgreesWithTheEnginesQueries) {
  expect_map_to_agree_with_queries({"--variant", "xifu-tiaojing"});
  expect_map_to_agree_with_queries({"--variant", "madelinette"});
}

TEST(Map, FollowsCapturesExtraTurnsAndUnequalSides) {
  const TempDir folder;
  for (const std::string rules :
       {"captured='remove'", "extra_turn=true", "spare_last=true", "captures=[]"}) {
    SCOPED_TRACE(rules);
    const std::string file = folder.write(
        "own.toml",
        "name='own'\nlines=['a1 b1 c1','a2 b2 c2','a1 a2','b1 b2','c1 c2']\nstart='oo1/xxx x'\n" +
            rules);
    expect_map_to_agree_with_queries({"--variant-file", file});
  }
}

TEST(Map, IsAlsoTextAndAGraph) {
  EXPECT_THAT(run_engine({"map", "--variant", "xifu-tiaojing"}).out,
              HasSubstr("   3  o-o/-1-/x-x x 2  win 1    a1b2 -> 30  c1b2 -> 2\n"));
  const std::string graph = run_engine({"map", "--variant", "xifu-tiaojing", "--dot"}).out;
  EXPECT_THAT(graph, StartsWith("digraph"));
  EXPECT_THAT(graph, HasSubstr("  3 -> 2 [label=\"c1b2\"];\n"));
}

TEST(Map, OfALargeGameIsRefusedWithItsSize) {
  const Finished run = run_engine({"map", "--variant", "heshang"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("heshang has 20470670220 positions"));
}

TEST(Solve, CountsOnlyWhatCanOccurInAGameWithoutCaptures) {
  const TempDir folder;
  const std::string text =
      run_engine({"solve", "--variant", "xifu-tiaojing", "--out", folder.path()}).out;
  for (const char* line : {"positions    30,", "losses       2\n", "longest win  1 ply"}) {
    EXPECT_THAT(text, HasSubstr(line));
  }
}

}  // namespace
}  // namespace tiaojia::test
