// One suite that every built-in variant passes: the reference vectors, then seeded properties.
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

nlohmann::json read_vectors(const std::string& name) {
  return nlohmann::json::parse(std::ifstream(TIAOJIA_SOURCE_DIR "/tests/vectors/" + name));
}

Position any_position(const Board& board, Random& random) {
  Position position{0, 0, 1 + random.below(500), random.below(2) == 0 ? Side::x : Side::o};
  const double own_share = random.fraction() / 2;
  const double enemy_share = random.fraction() / 2;
  for (const Point point : PointsOf(board.all())) {
    const double draw = random.fraction();
    if (draw < own_share) position.own |= bit(point);
    if (draw > 1 - enemy_share) position.enemy |= bit(point);
  }
  if (position.occupied() == 0) position.own = 1;
  return position;
}

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  static nlohmann::json vectors() { return read_vectors("rules.json").at(GetParam()); }

  template <typename Property>
  void for_random_positions(Property property) const {
    Random random(1);
    for (int round = 0; round < 100 && !HasFailure(); ++round) {
      const Position position = any_position(board, random);
      SCOPED_TRACE(to_fen(board, position));
      property(position);
    }
  }

  VariantPtr shared = builtin_variant(GetParam());
  const Variant& variant = *shared;
  const Board& board = variant.board;
};

TEST_P(Conformance, MatchesTheVectors) {
  const auto expected = vectors();
  EXPECT_EQ(to_fen(board, variant.start), expected["start"].get<std::string>());
  int depth = 0;
  for (const auto& nodes : expected["perft"])
    EXPECT_EQ(perft(variant, variant.start, ++depth), nodes);

  for (const auto& sample : expected["positions"]) {
    SCOPED_TRACE(sample["fen"]);
    const Position position = parse_fen(board, sample["fen"].get<std::string>());
    nlohmann::json successors = nlohmann::json::object();
    for (const Move move : legal_moves(variant, position)) {
      successors[to_text(board, move)] = to_fen(board, play(variant, position, move));
    }
    EXPECT_EQ(nlohmann::json(successors), sample["moves"]);
    EXPECT_EQ(perft(variant, position, 3), sample["perft3"].get<std::uint64_t>());
    EXPECT_EQ(to_text(Game(shared, position).outcome().result),
              sample["result"].get<std::string>());
  }

  for (const auto& record : expected["games"]) {
    Game game(shared);
    const std::string moves = record["moves"];
    for (const std::string_view move : split_blanks(moves)) game.play(move);
    EXPECT_EQ(game.fen(), record["final"].get<std::string>());
    EXPECT_EQ(to_text(game.outcome().result), record["result"].get<std::string>());
  }
}

TEST_P(Conformance, TextRoundTrips) {
  EXPECT_EQ(to_json(*parse_variant(to_toml(variant))), to_json(variant));
  for_random_positions([&](const Position& position) {
    ASSERT_TRUE(parse_fen(board, to_fen(board, position)) == position);
    for (const Move move : legal_moves(variant, position)) {
      ASSERT_TRUE(parse_move(variant, position, to_text(board, move)) == move);
    }
  });
}

TEST_P(Conformance, MovesAccountForEveryPiece) {
  for_random_positions([&](const Position& before) {
    const MoveList moves = legal_moves(variant, before);
    ASSERT_TRUE(can_move(variant, before) == !moves.empty());
    Random random(before.hash());
    ASSERT_TRUE(moves.empty() || moves.contains(random_move(variant, before, random)));
    for (const Move move : moves) {
      const Position after = play(variant, before, move);
      int taken = 0;
      for (const Bitboard wave : capture_waves(variant, before, move)) taken += count(wave);
      const Bitboard victims = after.pieces(opponent(before.side));
      ASSERT_TRUE((after.own & after.enemy) == 0U);
      ASSERT_TRUE(count(victims) == count(before.enemy) - taken);
      ASSERT_TRUE(count(after.pieces(before.side)) ==
                  count(before.own) + (variant.switches.convert ? taken : 0));
      ASSERT_TRUE(victims != 0 || !variant.switches.spare_last);
    }
  });
}

TEST_P(Conformance, SymmetricPositionsHaveSymmetricMoves) {
  const std::map<int, std::size_t> order_by_points{{25, 8}, {29, 2}, {5, 2}, {7, 2}, {9, 8}};
  EXPECT_EQ(variant.symmetries.size(), order_by_points.at(board.size()));
  for_random_positions([&](const Position& position) {
    const Symmetry& symmetry = variant.symmetries[position.hash() % variant.symmetries.size()];
    const Position image = symmetry(position);
    std::multiset<std::uint64_t> moved_first;
    std::multiset<std::uint64_t> turned_first;
    for (const Move move : legal_moves(variant, position)) {
      moved_first.insert(symmetry(play(variant, position, move)).hash());
    }
    for (const Move move : legal_moves(variant, image)) {
      turned_first.insert(play(variant, image, move).hash());
    }
    ASSERT_TRUE(moved_first == turned_first);
  });
}

INSTANTIATE_TEST_SUITE_P(Builtin, Conformance, testing::ValuesIn(builtin_names()),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(Vectors, CoverEveryBuiltinVariant) {
  EXPECT_EQ(read_vectors("rules.json").size(), builtin_names().size());
}

TEST(Vectors, MixedSwitches) {
  for (const auto& mix : read_vectors("mixes.json")) {
    const VariantPtr variant = parse_variant(mix["file"].get<std::string>());
    for (const auto& [fen, nodes] : mix["perft3"].items()) {
      EXPECT_EQ(perft(*variant, parse_fen(variant->board, fen), 3), nodes.get<std::uint64_t>())
          << mix["file"] << fen;
    }
  }
}

}  // namespace
}  // namespace tiaojia
