// Whether the solver's code for each set of instructions gives the same tables.
#include <gtest/gtest.h>

#include "engine/rules/variant_file.hpp"
#include "engine/solver/solve.hpp"
#include "tests/engine/solver/random_mix.hpp"
#include "tests/support/files.hpp"

namespace tiaojia::test {
namespace {

class Instructions : public testing::TestWithParam<InstructionSet> {};

TEST_P(Instructions, GiveThePortableTables) {
  if (GetParam() > best_instruction_set()) GTEST_SKIP() << "this processor lacks them";
  Random random(11);
  // Ten and twelve pieces have code of their own, and eleven no longer fit a register.
  for (const auto& [board, pieces] : std::vector<std::pair<int, int>>{{3, 2},
                                                                      {3, 4},
                                                                      {1, 4},
                                                                      {2, 6},
                                                                      {2, 7},
                                                                      {2, 8},
                                                                      {0, 9},
                                                                      {0, 11},
                                                                      {1, 12},
                                                                      {0, 10},
                                                                      {0, 10},
                                                                      {0, 10},
                                                                      {0, 10},
                                                                      {0, 10},
                                                                      {1, 10}}) {
    const std::string keys = random_mix(small_boards[board], random);
    // Removing would have all the smaller tables solved too.
    const int size = parse_variant(keys)->switches.convert ? pieces : std::min(pieces, 3);
    const auto table = [&](InstructionSet instructions, Method method) {
      const TempDir folder;
      const SolveOptions options{.workers = {.instructions = instructions}, .method = method};
      return read_file(solve_to_folder(parse_variant(keys), size, folder.path(), options).name());
    };
    const std::string portable = table(InstructionSet::portable, Method::sweep);
    EXPECT_TRUE(table(GetParam(), Method::sweep) == portable) << size << " pieces of " << keys;
    if (size > 6) continue;  // following is slow, and alike for all sizes
    EXPECT_TRUE(table(GetParam(), Method::follow) == portable) << size << " pieces of " << keys;
  }
}

INSTANTIATE_TEST_SUITE_P(Vector, Instructions,
                         testing::Values(InstructionSet::avx2_with_pext, InstructionSet::avx512),
                         [](const auto& test) { return test.index == 0 ? "avx2" : "avx512"; });

}  // namespace
}  // namespace tiaojia::test
