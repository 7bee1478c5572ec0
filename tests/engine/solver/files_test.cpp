// Table files and journals, when things go wrong.
#include "engine/solver/error.hpp"
#include "engine/solver/solve.hpp"
#include "engine/solver/verify.hpp"
#include "tests/engine/solver/solving.hpp"

namespace tiaojia::test {
namespace {

namespace fs = std::filesystem;
using testing::ThrowsMessage;

TEST(TableFiles, NoDamageGoesUnnoticed) {
  const TempDir folder;
  const VariantPtr variant = builtin_variant("mu-torere");
  solve(folder, {"--variant", "mu-torere"});
  const std::string name = "mu-torere-8.tjt";
  const std::string good = read_file(folder / name);
  const auto values = [&] {
    return TableFile(File::to_read(folder / name), *variant, 8).read_block(0).low;
  };
  const std::string expected = values();
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string bad = good;
    bad[at] = static_cast<char>(bad[at] ^ (1 << at % 8));
    folder.write(name, bad);
    try {
      // A few bits of a frame mean nothing.
      EXPECT_EQ(values(), expected) << at;
    } catch (const TableError& error) {
      EXPECT_THAT(error.what(), HasSubstr(name));
    }
    folder.write(name, good.substr(0, at));
    EXPECT_THAT(values, ThrowsMessage<TableError>(HasSubstr(name)));
  }
}

TEST(TableFiles, OneForOtherRulesOrPiecesIsRefusedAndKept) {
  const TempDir folder;
  solve(folder, {"--variant", "waqi"});
  const std::string table = read_file(folder / "waqi-4.tjt");
  const std::string changed =
      folder.write("waqi.toml", "name = 'waqi'\nbase = 'waqi'\nmove = 'slide'");
  EXPECT_THAT(refusal(folder, {"--variant-file", changed}),
              HasSubstr("waqi-4.tjt was made for other rules"));
  EXPECT_EQ(read_file(folder / "waqi-4.tjt"), table);
  folder.write("waqi-5.tjt", table);
  EXPECT_THAT(refusal(folder, {"--variant", "waqi", "--pieces", "5"}),
              HasSubstr("for 4 pieces, not 5"));
  const Finished engine = run_program(
      {engine_program(), "--variant-file", changed, "--tables", folder.path()}, "query value\n");
  EXPECT_THAT(lines_of(engine.out),
              testing::ElementsAre(HasSubstr("waqi-4.tjt"), "response error"));
}

TEST(TableFiles, AreFoundByTheirRulesUnderAnyName) {
  const TempDir folder;
  // Fewer pieces would be solved on the spot.
  const json solved = solve(folder, {"--variant", "wuhua", "--pieces", "6"});
  folder.write("broken-6.tjt", "no table");
  const auto value = [&](const std::string& keys) {
    return run_program({engine_program(), "--tables", folder.path(), "--variant-file",
                        folder.write("mine.toml", "name = 'mine'\nbase = 'wuhua'\n" + keys)},
                       "position fen " + solved["longest_win"]["fen"].get<std::string>() +
                           "\nquery value\n")
        .out;
  };
  EXPECT_THAT(value("ply_limit = 500"), HasSubstr("response win"));
  EXPECT_THAT(value("chain = true"), HasSubstr("response unknown"));
  solve(folder, {"--variant-file", folder.write("twin.toml", "name = 'twin'\nbase = 'wuhua'"),
                 "--pieces", "6"});
  EXPECT_FALSE(fs::exists(folder / "twin-6.tjt"));
}

// Released tables must open for ever, so where a position is stored may never change.
TEST(TableFiles, KeepTheLayoutOfFormatOne) {
  const auto place = [](const char* name, const char* fen) {
    const VariantPtr variant = builtin_variant(name);
    const Place found = Layout(*variant).place_of(parse_fen(variant->board, fen));
    return std::pair(found.occupancy, found.colouring);
  };
  EXPECT_EQ(place("tiaojiaqi", "o1o2/o2x1/x4/1xo2/2oxo x"),
            (std::pair<Occupancy, Colouring>(2372460, 360)));
  EXPECT_EQ(place("heshang", "1ooo1--/5x-/6o/6-/xx1x1-- o"),
            (std::pair<Occupancy, Colouring>(134246208, 53)));
  EXPECT_EQ(encode({Verdict::win, 301}), 302);
  EXPECT_EQ(encode({Verdict::win, 2}), 0x8003);
}

TEST(Verifying, FindsAWrongEntry) {
  const VariantPtr variant = builtin_variant("waqi");
  const std::vector<TableFile> good = solve_in_memory(variant, 4);
  TableBlock block = good[0].read_block(0);
  block.low[5] = static_cast<char>(block.low[5] + 2);
  File file = File::in_memory();
  TableWriter writer(file);
  writer.add(block.occupancies[0], TableWriter::pack(block));
  writer.finish(*variant, good[0].summary());
  LoadedTables tables(variant);
  tables.load({std::move(file), *variant, 4}, 1);
  EXPECT_THAT([&] { verify_table(tables, 4, {}, 1); },
              ThrowsMessage<TableError>(HasSubstr("is wrong")));
}

TEST(Verifying, TellsHowFarItIs) {
  const VariantPtr variant = builtin_variant("wulu");
  LoadedTables tables(variant);
  tables.load(solve_in_memory(variant, 4).back(), 1);
  std::vector<double> shares;
  verify_table(tables, 4, {}, 2, [&](double share) { shares.push_back(share); });
  ASSERT_GT(shares.size(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST(Loading, KeepsEveryDistanceInNoMoreBitsThanTheLongestNeeds) {
  Random random(1);
  for (const auto& [extra_turn, longest, bits] : {std::tuple{false, 254, 0U},
                                                  {false, 255, 1U},
                                                  {false, 510, 1U},
                                                  {false, 511, 2U},
                                                  {false, 1023, 4U},
                                                  {false, max_table_plies, 8U},
                                                  {true, 254, 1U},
                                                  {true, 255, 2U},
                                                  {true, max_table_plies, 8U}}) {
    Switches rules;
    rules.extra_turn = extra_turn;
    EXPECT_EQ(PackedCodes::extra_bits(rules, longest), bits) << longest;
    TableBlock block;
    for (int entry = 0; entry < 100; ++entry) {
      const int plies = entry % 7 == 0 ? longest : random.below(longest);
      const bool won = extra_turn ? random.below(2) == 0 : plies % 2 == 1;
      const ValueCode code = encode({won ? Verdict::win : Verdict::loss, plies});
      block.low += static_cast<char>(code);
      block.high += static_cast<char>(code >> 8);
    }
    PackedCodes codes(108, rules, longest);
    ASSERT_TRUE(codes.store(8, block));
    for (int entry = 0; entry < 100; ++entry) EXPECT_EQ(codes[8 + entry], block.code(entry));
    EXPECT_EQ(PackedCodes(100, rules, 254).store(0, block), longest == 254) << longest;
  }
}

TEST(Solving, GoesOnFromAnyInterruptionToTheSameTable) {
  const VariantPtr variant = builtin_variant("wumazi");
  const TempDir whole;
  const std::string expected = read_file(solve_to_folder(variant, 4, whole.path(), {}).name());
  for (const int torn_bytes : {0, 3, 40}) {
    const TempDir folder;
    const auto interrupt = [](const PlyDone& done) {
      if (done.ply == 5) throw std::runtime_error("interrupted");
    };
    EXPECT_THROW(solve_to_folder(variant, 4, folder.path(), {.on_ply = interrupt}),
                 std::runtime_error);
    EXPECT_FALSE(fs::exists(folder / "wumazi-4.tjt"));
    const std::string journal = folder / "wumazi-4.tjt.journal";
    fs::resize_file(journal, fs::file_size(journal) - torn_bytes);
    const Finished resumed =
        run_program(solve_command(folder, {"--variant", "wumazi", "--pieces", "4"}));
    EXPECT_THAT(resumed.err, HasSubstr(torn_bytes == 0 ? "Resumed at ply 6" : "Resumed at ply 5"));
    EXPECT_TRUE(read_file(folder / "wumazi-4.tjt") == expected);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  }
}

TEST(Solving, RefusesASecondSolverOfTheSameTable) {
  const TempDir folder;
  const File held = File::to_write(folder / "waqi-4.tjt.part");
  EXPECT_THAT(refusal(folder, {"--variant", "waqi"}), HasSubstr("another process"));
}

}  // namespace
}  // namespace tiaojia::test
