#include "engine/eval/network.hpp"

#include <gtest/gtest.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {
namespace {

TEST(Networks, EachCapturingVariantHasOneThatBothPathsEvaluateAlike) {
  std::size_t bytes = 0;
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const auto network = network::builtin_network(*variant);
    ASSERT_EQ(network != nullptr, variant->switches.captures()) << name;
    if (!network) continue;
    bytes += sizeof(network::AllWeights);
    Random random(1);
    for (int round = 0; round < 200; ++round) {
      const Position position =
          scattered_game(variant, count(variant->start.occupied()), random).position();
      ASSERT_TRUE(network->knows(position));
      ASSERT_EQ(network->evaluate(position), network->evaluate_portably(position)) << name;
    }
  }
  EXPECT_LT(bytes, 3'000'000);
}

TEST(Networks, AreNotUsedForOtherRulesOrOtherNumbersOfPieces) {
  EXPECT_EQ(network::builtin_network(*parse_variant("name = 'wulu'\nbase = 'wulu'\nchain = true")),
            nullptr);
  const VariantPtr wulu = builtin_variant("wulu");
  EXPECT_FALSE(network::builtin_network(*wulu)->knows(parse_fen(wulu->board, "ooo2/5/5/5/xxx2 x")));
}

}  // namespace
}  // namespace tiaojia::test
