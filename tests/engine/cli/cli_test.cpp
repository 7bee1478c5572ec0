#include <nlohmann/json.hpp>

#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

TEST(Subcommands, ListCountAndRefuse) {
  EXPECT_EQ(nlohmann::json::parse(run_engine({"variants", "--json"}).out).size(), 18);
  EXPECT_THAT(run_engine({"perft", "--variant", "wuhua", "3"}).out,
              HasSubstr("Nodes searched: 13383\n"));
  EXPECT_THAT(run_engine({"perft", "--fen", "ooo x"}).err, HasSubstr("rank"));
  EXPECT_EQ(run_engine({"--variant", "chess"}).status, 1);
  EXPECT_EQ(run_engine({"--colour"}).status, 2);
}

// Only a change that is meant to play differently may change these counts.
TEST(Subcommands, BenchSearchesThePinnedNumberOfNodes) {
  for (const auto& [command, nodes] : std::vector<std::pair<Arguments, std::string>>{
           {{"bench"}, "982407 nodes"},
           {{"bench", "5", "--variant", "wumazi"}, "19979 nodes"},
           {{"bench", "6", "--variant", "mu-torere"}, "869 nodes"},
           {{"bench", "2", "--strategy", "mcts"}, "46335 nodes"}}) {
    EXPECT_THAT(lines_of(run_engine(command).out).back(), StartsWith(nodes));
  }
}

TEST(Subcommands, SolveTrainAndPlayWithChineseNamesAndPaths) {
  const TempDir folder;
  const std::string file =
      folder.write("我的 棋/規則.toml", "name = 'mine'\ntitle = '我的棋'\nbase = 'mu-torere'\n");
  const auto run = [&](Arguments flags, const std::string& input = "") {
    flags.insert(flags.end(), {"--variant-file", file, "--variant", "我的棋"});
    const Finished finished = run_engine(flags, input, folder / "我的 棋");
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out + finished.err;
  };
  EXPECT_THAT(run({"solve", "--out", "棋譜/表"}), HasSubstr("pieces: 棋譜/表"));
  EXPECT_TRUE(std::filesystem::exists(folder / "我的 棋/棋譜/表/mine-8.tjt"));
  folder.write("我的 棋/網絡.tjn", "tiaojia network 1\n");
  EXPECT_THAT(
      run({"train", "--tables", "棋譜/表", "--samples", "1", "--width", "64", "--out", "網絡.tjn"}),
      HasSubstr("learning from 棋譜/表"));
  EXPECT_THAT(lines_of(run({},
                           "setoption name TablePath value 棋譜/表\n"
                           "setoption name EvalFile value 網絡.tjn\nquery value\ngo depth 1\n")),
              ElementsAre("response draw", StartsWith("info depth 1 "), some_move()));
}

TEST(Flags, NumbersAreDecimal) {
  EXPECT_THAT(run_engine({"book", "--count", "0100"}).out, StartsWith("# 100 openings"));
  EXPECT_EQ(run_engine({"book", "--seed=010", "--plies", "+09"}).out,
            run_engine({"book", "--seed=10", "--plies", "9"}).out);
  EXPECT_EQ(run_engine({"perft", "--variant", "waqi", "010"}).out,
            run_engine({"perft", "--variant", "waqi", "10"}).out);
  for (const std::string bad : {"0x10", "-1", "", " 1", "1e3", "18446744073709551616"}) {
    const Finished run = run_engine({"book", "--seed", bad});
    EXPECT_EQ(run.status, 2) << bad;
    EXPECT_THAT(run.err, HasSubstr("--seed: '" + bad + "'"));
  }
}

TEST(Flags, TextIsTakenAsTyped) {
  EXPECT_THAT(run_engine({"--variant", "[waqi]"}).err, HasSubstr("'[waqi]'"));
  EXPECT_THAT(run_engine({"variants", "--variant-file=", "--json"}).out, StartsWith("[\n"));
}

TEST(Flags, NoneIsDroppedInSilence) {
  for (const Arguments& twice : {Arguments{"--variant", "waqi", "perft", "--variant", "wulu"},
                                 Arguments{"variants", "--json", "--json=false"}}) {
    const Finished run = run_engine(twice);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("twice"));
  }
  const Finished same = run_engine({"--variant", "waqi", "variants", "--variant", "waqi"});
  EXPECT_EQ(same.status, 0);
  EXPECT_EQ(same.err, "");

  const TempDir folder;
  const std::string file = folder.write("own.toml", "name = 'own'\nbase = 'waqi'\n");
  EXPECT_THAT(run_engine({"--tables", ".", "solve", "--variant", "waqi"}, "", folder.path()).err,
              HasSubstr("--tables has no effect on solve"));
  EXPECT_THAT(run_engine({"variants", "--variant", "wulu", "--variant-file", file}).err,
              HasSubstr("--variant-file has no effect"));
  EXPECT_EQ(run_engine({"variants", "--variant", "own", "--variant-file", file}).err, "");
}

TEST(Output, AFullDiskIsAnError) {
  for (const auto& [flags, input] : {std::pair("--help", ""),
                                     {"--version", ""},
                                     {"variants", ""},
                                     {"perft 1", ""},
                                     {"book", ""},
                                     {"", "go depth 1\n"},
                                     {"", "name\n"}}) {
    const Finished run = run_program(
        {"sh", "-c", std::string("exec \"$0\" >/dev/full ") + flags, engine_program()}, input);
    EXPECT_EQ(run.status, 1) << flags << input;
    EXPECT_THAT(run.err, HasSubstr("No space left"));
  }
}

TEST(Output, NeverGoesIntoADatabase) {
  const TempDir folder;
  const std::string database = "SQLite format 3 and the games";
  const std::string path = folder.write("waqi-4.tjt.journal", database);
  EXPECT_THAT(run_engine({"solve", "--variant", "waqi", "--out", folder.path()}).err,
              HasSubstr("is a database"));
  EXPECT_THAT(run_program({"sh", "-c", R"(exec "$0" book 1<>"$1")", engine_program(), path}).err,
              HasSubstr("is a database"));
  EXPECT_EQ(read_file(path), database);
}

TEST(VariantFile, ThatIsEndlessOrTooDeepIsRefused) {
  EXPECT_THAT(run_engine({"--variant-file", "/dev/zero"}).err, HasSubstr("64 KiB"));
  std::string key = "a";
  for (int part = 0; part < 32'000; ++part) key += ".a";
  const TempDir folder;
  for (const std::string& line : {key + " = 1", "[" + key + "]", "a = " + std::string(9999, '[')}) {
    const Finished run = run_engine({"--variant-file", folder.write("deep.toml", "\n" + line)});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("line 2: keys and brackets may nest at most 64 deep"));
  }
}

}  // namespace
}  // namespace tiaojia::test
