// Tables that release 1 wrote still read, and today's solver writes the same values.
#include "engine/rules/variant_file.hpp"
#include "engine/solver/solve.hpp"
#include "tests/engine/solver/labelled.hpp"

namespace tiaojia::test {
namespace {

struct PinnedTable {
  VariantPtr variant;
  int pieces;
  Arguments flags;
};

std::vector<PinnedTable> pinned_tables() {
  const std::string rules = release_1_path("small.toml");
  return {{parse_variant(read_file(rules)), 6, {"--variant-file", rules, "--verify"}},
          {builtin_variant("wuhua"), 4, {"--variant", "wuhua", "--pieces", "4", "--verify"}}};
}

TEST(Release1Tables, GiveTheirAnswers) {
  for (const auto& [variant, pieces, flags] : pinned_tables()) {
    const TempDir folder;
    std::filesystem::copy(table_path(release_1_path(), *variant, pieces), folder.path());
    const Finished finished = run_program(solve_command(folder, flags));
    EXPECT_EQ(finished.err, "") << "it must not be solved again";
    const json result = json::parse(finished.out);
    const json expected = json::parse(read_file(release_1_path(variant->name + ".json")));
    for (const auto& [key, value] : expected.items()) {
      EXPECT_TRUE(key == "file" || result[key] == value) << key << " " << result[key];
    }
    expect_labels(*variant, Tablebase(variant, folder.path()),
                  release_1_path(variant->name + "-values.txt"));
  }
}

// The bytes themselves depend on zstd's version.
TEST(Release1Tables, HoldWhatIsSolvedToday) {
  for (const auto& [variant, pieces, flags] : pinned_tables()) {
    const TableFile pinned(File::to_read(table_path(release_1_path(), *variant, pieces)), *variant,
                           pieces);
    const std::vector<TableFile> solved = solve_in_memory(variant, pieces);
    EXPECT_EQ(solved.back().summary().by_ply, pinned.summary().by_ply);
    ASSERT_EQ(solved.back().blocks(), pinned.blocks());
    for (std::size_t index = 0; index < pinned.blocks(); ++index) {
      const TableBlock then = pinned.read_block(index);
      const TableBlock now = solved.back().read_block(index);
      EXPECT_TRUE(std::tie(now.occupancies, now.low, now.high) ==
                  std::tie(then.occupancies, then.low, then.high))
          << variant->name << ", block " << index;
    }
  }
}

}  // namespace
}  // namespace tiaojia::test
