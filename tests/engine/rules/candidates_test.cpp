#include "engine/rules/candidates.hpp"

#include <gtest/gtest.h>

#include "engine/rules/catalog.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {
namespace {

template <Moves Wanted>
void expect_legal_moves(const Game& game, const ThreatTable& threats) {
  const Variant& variant = game.variant();
  std::vector<Move> expected = legal_move_vector(variant, game.position());
  std::erase_if(expected, [&](Move move) {
    return Wanted == Moves::captures && taken_by(variant, game.position(), move) == 0;
  });
  std::vector<Move> made;
  for_each_candidate<Wanted>(variant, threats, game.position(), [&](const Candidate& candidate) {
    EXPECT_EQ(candidate.taken, taken_by(variant, game.position(), candidate.move));
    made.push_back(candidate.move);
  });
  EXPECT_TRUE(std::ranges::is_permutation(made, expected)) << variant.name << ' ' << game.fen();
}

TEST(Candidates, AreTheLegalMovesWithWhatTheyTake) {
  Random random(1);
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const ThreatTable threats(*variant);
    for (int round = 0; round < 300; ++round) {
      const int pieces = 3 + random.below(count(variant->start.occupied()) - 2);
      const Game game = scattered_game(variant, pieces, random);
      expect_legal_moves<Moves::all>(game, threats);
      expect_legal_moves<Moves::captures>(game, threats);
    }
  }
}

}  // namespace
}  // namespace tiaojia::test
