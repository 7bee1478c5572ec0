// The option EvalFile.
#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

std::string eval_file(const std::string& path) {
  return "setoption name EvalFile value " + path + "\n";
}

std::string shipped_network(const std::string& variant) {
  return source_path("engine/eval/networks/" + variant + ".tjn");
}

// Its nodes and its line tell one evaluation from another.
std::string search_after(const std::string& commands) {
  const Lines lines = talk(commands + "go depth 6\n");
  const std::string& info = lines.at(lines.size() - 2);
  return info.substr(0, info.find(" nps")) + info.substr(info.find(" pv"));
}

TEST(EvalFile, ChoosesAFileTheWrittenEvaluationOrTheBuiltInNetwork) {
  const std::string built_in = search_after("");
  EXPECT_NE(search_after(eval_file("None")), built_in);
  EXPECT_EQ(search_after(eval_file("none") + eval_file(shipped_network("tiaojiaqi"))), built_in);
  EXPECT_EQ(search_after(eval_file("none") + eval_file("<empty>")), built_in);
  const TempDir folder;
  const std::string mine = folder.write("mine.toml", "name = 'mine'\nbase = 'tiaojiaqi'");
  EXPECT_EQ(search_after("setoption name VariantFile value " + mine + "\n"), built_in);
}

TEST(EvalFile, ANetworkOfRelease2GivesTheSameScores) {
  const std::string folder = source_path("tests/release_2/engine");
  const Lines positions = lines_of(read_file(folder + "/scores.txt"));
  ASSERT_EQ(positions.size(), 12U);
  const std::string setup = "setoption name VariantFile value " + folder +
                            "/steps.toml\nsetoption name Variant value steps\n" +
                            eval_file(folder + "/steps.tjn") + "position fen ";
  for (const std::string& line : positions) {
    const std::size_t end = line.find(';');
    EXPECT_THAT(talk(setup + line.substr(0, end) + "\ngo depth 1\n"),
                testing::Contains(testing::HasSubstr(line.substr(end + 1) + ' ')));
  }
}

TEST(EvalFile, OnlyAFileChangesHowMctsPlays) {
  const std::string mcts = "setoption name Strategy value mcts\n";
  const std::string plain = search_after(mcts);
  EXPECT_EQ(search_after(mcts + eval_file("none")), plain);
  EXPECT_NE(search_after(mcts + eval_file(shipped_network("tiaojiaqi"))), plain);
}

TEST(EvalFile, MctsPlaysWithANetworkOfRelease2WhichHasNoPolicy) {
  const std::string folder = source_path("tests/release_2/engine");
  EXPECT_THAT(answers(eval_file(folder + "/steps.tjn") + "go nodes 500\n",
                      {"--variant-file", folder + "/steps.toml", "--strategy", "mcts"}),
              ElementsAre(some_move()));
}

TEST(EvalFile, MayComeBeforeItsVariant) {
  EXPECT_THAT(answers(eval_file(shipped_network("wulu")) +
                      "setoption name Hash value 17\nsetoption name Variant value wulu\n"
                      "isready\ngo depth 2\n"),
              ElementsAre("readyok", some_move()));
}

TEST(EvalFile, OneForOtherRulesOrPiecesIsRefusedAndNothingElsePlays) {
  const auto foreign = error_naming("wulu.tjn was made for other rules (of a variant 'wulu')");
  EXPECT_THAT(answers(eval_file(shipped_network("wulu")) + "isready\ngo depth 2\n"),
              ElementsAre(foreign, "readyok", foreign, "bestmove (none)"));
  const TempDir folder;
  const std::string fewer =
      folder.write("few.toml", "name = 'few'\nbase = 'wulu'\nstart = 'ooo2/5/5/5/xxx2 x'");
  EXPECT_THAT(
      answers(eval_file(shipped_network("wulu")) + "go depth 2\n", {"--variant-file", fewer}),
      ElementsAre(error_naming("wulu.tjn was made for 10 pieces"), "bestmove (none)"));
}

TEST(EvalFile, ABadFileIsRefusedByName) {
  const TempDir folder;
  const std::string good = read_file(shipped_network("tiaojiaqi"));
  std::filesystem::resize_file(folder.write("huge", ""), std::uintmax_t{1} << 36);
  for (const auto& [path, cause] : std::vector<std::pair<std::string, std::string>>{
           {folder.write("cut", good.substr(0, good.size() / 2)), "is damaged"},
           {folder.write("empty", ""), "is not a network"},
           {folder.write("later", "tiaojia network 3\n"), "has network format '3'"},
           {folder / "huge", "at most 8 MB"},
           {folder / "missing", "No such file"},
           {folder.path(), "directory"},
           {"/dev/zero", "cannot read"}}) {
    EXPECT_THAT(answers(eval_file(path)), ElementsAre(AllOf(error_naming(path), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace tiaojia::test
