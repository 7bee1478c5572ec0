#include "engine/search/network.hpp"

#include "engine/rules/threat_table.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/engine/search/player.hpp"
#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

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
  const Game game = game_at("wulu", "ooo2/5/5/5/xxx2 x 0");
  EXPECT_FALSE(network::builtin_network(game.variant())->knows(game.position()));
}

TEST(Trainer, MakesTheSameWeightsOnAnyNumberOfThreads) {
  const TempDir folder;
  const std::string start = source_path("engine/search/networks/wulu.bin");
  const std::string trainer = TIAOJIA_BIN_DIR "/tiaojia-train";
  const auto fit = [&](const std::string& threads) {
    const Finished run =
        run_program({trainer, "fit", "--variant", "waqi", "--samples", "1", "--from", start,
                     "--threads", threads, "--out", folder / "w.bin"});
    EXPECT_EQ(run.status, 0) << run.err;
    return read_file(folder / "w.bin");
  };
  const std::string weights = fit("1");
  EXPECT_TRUE(weights != read_file(start));
  EXPECT_TRUE(weights == fit("3"));
}

TEST(Threats, IncludeEveryCaptureEvenOnALargeBoard) {
  std::string lines;
  for (int i = 0; i < 8; ++i) {
    std::string rank;
    std::string file;
    for (int k = 0; k < 8; ++k) {
      rank += {static_cast<char>('a' + k), static_cast<char>('1' + i), ' '};
      file += {static_cast<char>('a' + i), static_cast<char>('1' + k), ' '};
    }
    lines.append("'").append(rank).append("', '").append(file).append("', ");
  }
  for (const VariantPtr& variant :
       {builtin_variant("wumaqi"),
        parse_variant("name = 'big'\nstart = 'o7/8/8/8/8/8/8/x7 x'\nlines = [" + lines + "]")}) {
    const ThreatTable threats(*variant);
    Random random(2);
    for (int round = 0; round < 300; ++round) {
      const Position position =
          scattered_game(variant, variant->board.size() / 2, random).position();
      for (const Move move : legal_moves(*variant, position)) {
        ASSERT_TRUE(taken_by(*variant, position, move) == 0 ||
                    contains(threats.points(position), move.to));
      }
    }
  }
}

}  // namespace
}  // namespace tiaojia::test
