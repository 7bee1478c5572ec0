#include "engine/rules/threat_table.hpp"

#include <gtest/gtest.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {
namespace {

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
