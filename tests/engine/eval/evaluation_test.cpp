#include "engine/eval/evaluation.hpp"

#include <gtest/gtest.h>

#include "engine/rules/catalog.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {
namespace {

TEST(WrittenEvaluation, IsTheSameForEveryImageAndOppositeForTheOtherSide) {
  Random random(3);
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const WrittenEvaluation evaluate(*variant);
    for (int round = 0; round < 50; ++round) {
      const Position position = scattered_game(variant, 4, random).position();
      ASSERT_EQ(evaluate(play(*variant, position, Move::pass())), -evaluate(position)) << name;
      for (const Symmetry& symmetry : variant->symmetries) {
        ASSERT_EQ(evaluate(symmetry(position)), evaluate(position)) << name;
      }
    }
  }
}

}  // namespace
}  // namespace tiaojia::test
