#include <gmock/gmock.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia {
namespace {

template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const RulesError& error) {
    return error.what();
  }
  return "no error";
}

using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(OutsideChecks, WuhuaPerftAgreesWithLudii) {
  const VariantPtr wuhua = builtin_variant("wuhua");
  int depth = 0;
  for (const std::uint64_t nodes : {25, 551, 13'383, 308'066, 7'257'142}) {
    EXPECT_EQ(perft(*wuhua, wuhua->start, ++depth), nodes);
  }
}

TEST(OutsideChecks, AChainResolvesEachWaveAtOnce) {
  const VariantPtr variant = builtin_variant("wulu-tiaojia");
  const Position position = parse_fen(variant->board, "1x1x1/ooo2/2ox1/1xo2/2x2 x 58");
  EXPECT_EQ(count(taken_by(*variant, position, parse_move(*variant, position, "b2b3"))), 5);
}

TEST(Rules, TheFirstMoveBanHoldsOnlyAtPlyZero) {
  const VariantPtr well = builtin_variant("xifu-tiaojing");
  EXPECT_THAT(error_of([&] { Game(well).play("c1b2"); }), HasSubstr("may not block"));
  Game later(well, parse_fen(well->board, "o-o/-1-/x-x x 8"));
  later.play("c1b2");
  EXPECT_EQ(later.outcome().ending, Ending::blocked);
  later.undo();
  EXPECT_FALSE(later.over());
}

TEST(Rules, TheFirstMoveBanHoldsWhicheverColourStarts) {
  const VariantPtr well = builtin_variant("xifu-tiaojing");
  Game game(well, parse_fen(well->board, "o-o/-1-/x-x o 0"));
  EXPECT_THAT(error_of([&] { game.play("c3b2"); }), HasSubstr("may not block"));
  EXPECT_EQ(game.legal_moves().size(), 1);
}

TEST(Rules, ABlockOutranksThePlyLimit) {
  const VariantPtr well = builtin_variant("xifu-tiaojing");
  Game game(well, parse_fen(well->board, "o-o/-1-/x-x x 599"));
  game.play("c1b2");
  EXPECT_EQ(game.outcome().result, Result::p1win);
  game.undo();
  game.play("a1b2");
  EXPECT_EQ(game.outcome().ending, Ending::ply_limit);
  EXPECT_TRUE(game.legal_moves().empty());
}

TEST(Rules, LongLinesOnALargeBoardSlideLikeShortOnes) {
  std::string snake;
  for (int cell = 0; cell < 64; ++cell) {
    snake += {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8), ' '};
  }
  const VariantPtr variant = parse_variant("name = 'snake'\nlines = ['" + snake +
                                           "', 'a1 b2 c3']\nstart = '6o1/8/8/8/8/8/8/x7 x'");
  EXPECT_EQ(legal_moves(*variant, variant->start).size(), 61);
}

TEST(Notation, NamesWhatIsWrongWithAFen) {
  const VariantPtr variant = builtin_variant("heshang");
  for (const auto& [fen, cause] : Cases{{"", "BOARD SIDE"},
                                        {"ooooo--/6-/7/6- x", "5 ranks, not 4"},
                                        {"ooooo2/6-/7/6-/xxxxx-- x", "f5 is no point"},
                                        {"oooo---/6-/7/6-/xxxxx-- x", "e5 is a point"},
                                        {"ooooo--/6-/8/6-/xxxxx-- x", "rank 3 has more"},
                                        {"ooooo--/6-/6/6-/xxxxx-- x", "rank 3 has 6 cells"},
                                        {"ooooo--/6-/3q3/6-/xxxxx-- x", "'3q3'"},
                                        {"5--/6-/7/6-/5-- x", "empty"},
                                        {"ooooo--/6-/7/6-/xxxxx-- w", "x or o"},
                                        {"ooooo--/6-/7/6-/xxxxx-- x -1", "ply"},
                                        {"ooooo--/6-/7/6-/xxxxx-- x 99999999999", "ply"}}) {
    const std::string& text = fen;
    EXPECT_THAT(error_of([&] { parse_fen(variant->board, text); }), HasSubstr(cause));
  }
  EXPECT_EQ(parse_fen(variant->board, " OOOOO--/6-/7/6-/XXXXX--\tX\r"), variant->start);
}

TEST(Notation, NamesWhatIsWrongWithAMove) {
  const VariantPtr variant = builtin_variant("wuzifei");
  const Game game(variant, parse_fen(variant->board, "5/5/1o1o1/5/x1x2 x"));
  for (const auto& [move, cause] : Cases{{"c1", "two points"},
                                         {"c1f1", "f1 is not a point"},
                                         {"b1b2", "x has no piece on b1"},
                                         {"a1c1", "c1 is occupied"},
                                         {"a1d1", "cannot reach d1"},
                                         {"0000", "blocked lone piece"},
                                         {"c1c3", "b3 or d3"},
                                         {"c1c2b3", "no piece to spare"}}) {
    const std::string& text = move;
    EXPECT_THAT(error_of([&] { game.parse_move(text); }), HasSubstr(cause));
  }
  EXPECT_EQ(to_text(variant->board, game.parse_move("C1C3B3")), "c1c3b3");
}

TEST(VariantFile, KeepsTheCharacterThatContinuesAString) {
  for (const std::string title : {"「五花」", "échecs"}) {
    const std::string head = "name = 'mine'\nbase = 'wuhua'\ntitle = \"\"\"\\\n  ";
    EXPECT_EQ(parse_variant(head + title + R"(""")")->title, title);
  }
}

TEST(VariantFile, NamesTheKeyAndTheLine) {
  const std::string head = "name = 'mine'\nbase = 'wuhua'\n";
  for (const auto& [toml, cause] :
       Cases{{"base = 'wuhua'", "key 'name': missing"},
             {"name = 'two words'\nbase = 'wuhua'", "one word"},
             {"name = 'a'", "key 'lines': missing"},
             {"name = 'a'\nbase = 'chess'", "line 2: key 'base': unknown variant 'chess'"},
             {head + "chian = true", "line 3: key 'chian': unknown"},
             {head + "chain = true\nCHAIN = false", "given twice"},
             {head + "chain = 'yes'", "true or false"},
             {head + "chain = true\ncaptured = 'remove'", "cannot go with"},
             {head + "captures = ['jump']", "'jump' is not one of flank, carry, push"},
             {head + "traps = ['g3']", "key 'traps': g3 is not a point"},
             {head + "leap_from = ['a1']", "needs a leap_line"},
             {head + "ply_limit = 0", "from 1 to"},
             {head + "lines = ['a1 b1 a1']", "a1 stands twice"},
             {head + "lines = ['a1 j1']", "'j1' is not a point"},
             {head + "lines = ['a1 b1']", "from its base: key 'start'"},
             {head + "arcs = ['a1 c2']", "not one of the lines"},
             {head + "marks = ['a1']", "a mark is written"},
             {head + "clear = ", "line 3"},
             {head + "traps = ['a1'、'b1']", "line 3"},
             {head + std::string(max_variant_file_bytes, '#'), "at most 64 KiB"}}) {
    const std::string& text = toml;
    EXPECT_THAT(error_of([&] { parse_variant(text); }), HasSubstr(cause));
  }
  EXPECT_THAT(error_of([] { load_variant_file("/no/such.toml"); }), HasSubstr("/no/such.toml"));
  EXPECT_THAT(error_of([] { load_variant_file("/"); }), HasSubstr("directory"));
}

TEST(VariantFile, AnUntidyFileReadsLikeACleanOne) {
  EXPECT_EQ(
      to_json(*parse_variant("\xEF\xBB\xBF\r\nName = 'a'\r\n\r\nBASE = 'WuHua'\r\n"
                             "Clear = 'ENDS'\rtraps = ['A1']\r")),
      to_json(*parse_variant("name = 'a'\nbase = 'wuhua'\nclear = 'ends'\ntraps = ['a1']\n")));
}

TEST(VariantFile, NamesAreNotInheritedAndDoNotChangeTheSignature) {
  const VariantPtr copy = parse_variant("name = 'a'\nbase = '和尚棋'\nply_limit = 9");
  EXPECT_EQ(copy->title, "");
  EXPECT_EQ(rules_signature(*copy), rules_signature(*builtin_variant("heshang")));
  EXPECT_NE(rules_signature(*copy), rules_signature(*builtin_variant("zuan-yehu")));
}

TEST(Catalog, FindsTitlesAndAliasesInEitherScript) {
  for (const auto& [spelling, name] : Cases{{"挑夾棋", "tiaojiaqi"},
                                            {"挑夹棋", "tiaojiaqi"},
                                            {"媳妇跳井", "xifu-tiaojing"},
                                            {"裤裆棋", "xifu-tiaojing"},
                                            {"五马棋(提子)", "wumaqi-remove"},
                                            {"辘轳棋", "nawanglun"},
                                            {"五洲钻夜壶", "zuan-yehu"},
                                            {"mu torere", "mu-torere"},
                                            {"WULU", "wulu"}}) {
    EXPECT_EQ(builtin_variant(spelling)->name, name);
  }
}

TEST(Rules, OneMoveIsJudgedAsTheGeneratorWould) {
  Random random(5);
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    for (int round = 0; round < 60; ++round) {
      const int pieces = std::min(3 + round % 8, variant->board.size() - 1);
      const Position position =
          round == 0 ? variant->start : test::scattered_game(variant, pieces, random).position();
      const MoveList legal = legal_moves(*variant, position);
      int found = is_legal(*variant, position, Move::pass()) ? 1 : 0;
      for (const Point from : PointsOf(position.occupied())) {
        for (const Point to : PointsOf(variant->board.all())) {
          found += is_legal(*variant, position, {from, to, no_point}) ? 1 : 0;
          for (const Point spared : PointsOf(position.occupied())) {
            found += is_legal(*variant, position, {from, to, spared}) ? 1 : 0;
          }
        }
      }
      ASSERT_EQ(found, legal.size()) << name << to_fen(variant->board, position);
      for (const Move move : legal) ASSERT_TRUE(is_legal(*variant, position, move));
    }
  }
}

TEST(PositionHistory, CountsAsAScanWouldThroughGrowthAndUndoing) {
  Random random(6);
  const auto any = [&] { return Position{bit(random.below(20)), bit(random.below(9))}; };
  PositionHistory history(any());
  for (int step = 0; step < 2000; ++step) {
    if (history.positions().size() > 1 && random.below(3) == 0) {
      history.pop();
    } else {
      history.push(any());
    }
    const Position asked = any();
    ASSERT_EQ(history.occurrences(asked), std::ranges::count(history.positions(), asked));
  }
}

}  // namespace
}  // namespace tiaojia
