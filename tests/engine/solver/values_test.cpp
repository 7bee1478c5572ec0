// Whether the tables are right.
#include <set>

#include "engine/rules/moves.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/method_chooser.hpp"
#include "engine/solver/move_table.hpp"
#include "engine/solver/solve.hpp"
#include "engine/solver/unmoves.hpp"
#include "tests/engine/solver/random_mix.hpp"
#include "tests/engine/solver/solving.hpp"

namespace tiaojia::test {
namespace {

void expect_verified(const json& result) { EXPECT_EQ(result["verified"], result["stored"]); }

void expect_reference_values(const std::string& folder, int fewest_pieces, int most_pieces) {
  int compared = 0;
  for (const json& expected : json::parse(read_file(vector_path("solved.json")))) {
    if (expected["pieces"] < fewest_pieces || expected["pieces"] > most_pieces) continue;
    const std::string name = expected["variant"];
    const json result =
        json::parse(run_program({engine_program(), "solve", "--json", "--out", folder, "--variant",
                                 name, "--pieces", expected["pieces"].dump()})
                        .out);
    for (const auto& [key, value] : expected.items()) {
      EXPECT_TRUE(key == "samples" || result[key] == value)
          << name << " " << key << " " << result[key];
    }
    const VariantPtr variant = builtin_variant(name);
    const Tablebase tables(variant, folder);
    for (const auto& [fen, value] : expected["samples"].items()) {
      EXPECT_EQ(to_text(tables.value(parse_fen(variant->board, fen))), value.get<std::string>())
          << name << " " << fen;
    }
    ++compared;
  }
  EXPECT_EQ(compared, 3);
}

TEST(Tables, AgreeWithTheReferenceSolver) { expect_reference_values(TempDir().path(), 2, 6); }

TEST(Tables, AgreeWithTheReferenceSolverWhenLarge) {
  if (large_tables().empty()) GTEST_SKIP() << needs_large_tables;
  expect_reference_values(large_tables(), 7, max_points);
}

TEST(Tables, VerifyInEveryVariant) {
  const TempDir folder;
  for (const std::string& name : builtin_names()) {
    const bool large = builtin_variant(name)->switches.captures();
    expect_verified(solve(folder, large ? Arguments{"--variant", name, "--verify", "--pieces", "4"}
                                        : Arguments{"--variant", name, "--verify"}));
  }
}

TEST(Tables, VerifyUnderRandomMixesOfTheSwitches) {
  Random random(7);
  for (int round = 0; round < 36; ++round) {
    const std::string keys = random_mix(small_boards[round % 3], random);
    SCOPED_TRACE(keys);
    const TempDir folder;
    // Removing has all the smaller tables solved too, and always by sweeps.
    const bool removes = !parse_variant(keys)->switches.convert;
    const int step = round / 3;
    const int wanted = std::array{4 + step % 8, 3 + step % 3, 2 + step % 7}[round % 3];
    const int pieces = removes ? std::min(wanted, 7) : wanted;
    expect_verified(solve(folder, {"--variant-file", folder.write("mix.toml", keys), "--verify",
                                   "--threads", "2", "--pieces", std::to_string(pieces)}));
    if (removes) continue;
    for (const Method method : {Method::sweep, Method::follow, Method::follow_then_sweep}) {
      const TempDir other;
      const TableFile table =
          solve_to_folder(parse_variant(keys), pieces, other.path(), {.method = method});
      EXPECT_TRUE(read_file(table.name()) ==
                  read_file(folder / std::filesystem::path(table.name()).filename()));
    }
  }
}

// In nawanglun, e1 reaches e5 along the file or round the arc, and both must be blocked.
TEST(Solving, SlidesAsTheRulesDo) {
  Random random(3);
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const Layout layout(*variant);
    const MoveTable moves(*variant, layout);
    SetArray row(1, moves.row_words());
    for (int round = 0; round < 200; ++round) {
      const Occupancy occupancy = random.next() & variant->board.all();
      const Bitboard points = layout.points_of(occupancy);
      moves.look_up(occupancy, points, row.data());
      for (const Point from : PointsOf(variant->board.all() & ~points)) {
        ASSERT_EQ(row.data()[from], variant->slides.reach(from, points) & ~points) << name;
      }
    }
  }
}

TEST(Solving, GivesUpFollowingOnlyWhileASweepWouldEndSooner) {
  MethodChooser chooser(1);
  chooser.note_sweep(10);
  EXPECT_FALSE(chooser.gives_up_following(0.001, 0.1));  // too early to tell
  EXPECT_TRUE(chooser.gives_up_following(0.01, 1));
  EXPECT_FALSE(chooser.gives_up_following(0.1, 0.9));
  EXPECT_FALSE(chooser.gives_up_following(0.8, 20));  // slow, but nearly done
}

// Every subset of these is tried, so they must be few.
TEST(Solving, TakesBackOnlyCapturesThatAChainCouldReach) {
  const VariantPtr variant = builtin_variant("wulu-tiaojia");
  const Board& board = variant->board;
  const Position position = parse_fen(board, "3xx/o4/5/5/xxx2 x");
  const auto possible = [&](const char* to) {
    return possibly_converted(*variant, board.point(to), position.own, position.occupied());
  };
  EXPECT_EQ(possible("a1"), bit(board.point("b1")) | bit(board.point("c1")));
  EXPECT_EQ(possible("e5"), 0);
}

TEST(Tables, AreTheSameOnAnyNumberOfThreads) {
  const TempDir one;
  const TempDir three;
  solve(one, {"--variant", "heshang", "--pieces", "5", "--threads", "1"});
  solve(three, {"--variant", "heshang", "--pieces", "5", "--threads", "3"});
  EXPECT_TRUE(read_file(one / "heshang-5.tjt") == read_file(three / "heshang-5.tjt"));
}

TEST(Tables, CountMuTorereAsGamesCraftersDo) {
  const VariantPtr variant = builtin_variant("mu-torere");
  const Tablebase tables(variant);
  std::set<std::string> seen{to_fen(variant->board, variant->start)};
  std::map<Verdict, int> counts;
  for (std::vector<Position> open{variant->start}; !open.empty();) {
    const Position position = open.back();
    open.pop_back();
    ++counts[tables.value(position).verdict];
    for (const Move move : legal_moves(*variant, position)) {
      Position next = play(*variant, position, move);
      next.ply = 0;
      if (seen.insert(to_fen(variant->board, next)).second) open.push_back(next);
    }
  }
  EXPECT_EQ(counts, (std::map<Verdict, int>{
                        {Verdict::win, 208}, {Verdict::loss, 128}, {Verdict::draw, 844}}));
}

TEST(Tables, ApplyTheFirstMoveBanOnlyAtTheStart) {
  const VariantPtr variant = builtin_variant("xifu-tiaojing");
  const Tablebase tables(variant);
  EXPECT_EQ(to_text(tables.value(variant->start)), "draw");
  EXPECT_EQ(to_text(tables.value(parse_fen(variant->board, "o-o/-1-/x-x x 8"))), "win 1");
}

TEST(Tables, BlockEachColourOfXifuTiaojingInTwoOfThirtyArrangements) {
  const VariantPtr variant = builtin_variant("xifu-tiaojing");
  const Tablebase tables(variant);
  int arrangements = 0;
  int blocked = 0;
  for (Bitboard both = 0; both < 1024; ++both) {
    const Position position{both % 32, both / 32, 1};
    if (count(position.own) != 2 || count(position.enemy) != 2 || count(position.occupied()) != 4)
      continue;
    ++arrangements;
    blocked += tables.value(position) == Value{Verdict::loss, 0} ? 1 : 0;
  }
  EXPECT_EQ(std::pair(arrangements, blocked), std::pair(30, 2));
}

}  // namespace
}  // namespace tiaojia::test
