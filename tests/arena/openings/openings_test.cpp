#include "arena/openings/openings.hpp"

#include <gmock/gmock.h>

#include <set>

#include "arena/openings/book.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/support/files.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::string_literals;

std::string wulu_book(const std::string& bytes, std::optional<int> plies = {}) {
  const test::TempDir dir;
  try {
    return read_book(dir.write("book", bytes), PlayedVariant(builtin_variant("wulu")), plies).lines;
  } catch (const std::runtime_error& error) {
    return std::string(error.what()).substr((dir / "").size());
  }
}

TEST(Book, ReadsEverySpellingOfOneOpening) {
  const std::vector<std::string> spellings = {
      "o1ooo/1o3/5/1x3/x1xxx x 2",
      "\uFEFF# a comment\r\n\r\n  O1OOO/1O3/5/1X3/X1XXX\tX 2  # another\r\n",
      "o1ooo/1o3/5/1x3/x1xxx x 2; id \"epd\";\r",
      "B1B2 b5b4\u3000\n",
      "1. b1b2 1...b5b4 *",
      "\"b1b2\",\"b5b4\"",
      "\xFF\xFE"
      "b\0"
      "1\0b\0"
      "2\0 \0b\0"
      "5\0b\0"
      "4\0"s,
      "position startpos moves b1b2 b5b4",
      "fen ooooo/5/5/1x3/x1xxx o 1 moves b5b4",
      "ooooo/5/5/5/xxxxx x b1b2 b5b4",
      "[Event \"?\"]\n\n1. b1b2 {best} b5b4 (1... a5a4) 1-0\n",
      ("[Variant \"waqi\"]\n\n*\n\n[Variant \"WULU\"]\n[FEN \"ooooo/5/5/1x3/x1xxx o 1\"]\n\nb5b4 "
       "*\n")};
  for (const std::string& text : spellings)
    EXPECT_EQ(wulu_book(text), "o1ooo/1o3/5/1x3/x1xxx x 2\n") << text;
  EXPECT_EQ(wulu_book("b1b2 b5b4 junk", 1), "ooooo/5/5/1x3/x1xxx o 1\n");
}

TEST(Book, NamesTheLineOfAMistake) {
  using testing::StartsWith;
  EXPECT_THAT(wulu_book("a1a2\r\n\r\nooooo/5/5/xxxxx x\r\n"), StartsWith("book:3: bad FEN"));
  EXPECT_THAT(wulu_book("a1a2 a2a3"), StartsWith("book:1: illegal move 'a2a3'"));
  EXPECT_THAT(wulu_book("ooooo/5/5/5/xxxxx x 600"), StartsWith("book:1: the game is already over"));
  EXPECT_THAT(wulu_book("\n[Event \"?\"]\n\ne4 *"), StartsWith("book:2: illegal move 'e4'"));
  EXPECT_THAT(wulu_book("# nothing\n"), StartsWith("book holds no opening"));
}

TEST(Book, OnePastTheLimitIsRefusedUnread) {
  const test::TempDir dir;
  std::filesystem::resize_file(dir.write("huge", ""), (max_book_megabytes << 20) + 1);
  EXPECT_THAT([&] { read_book(dir / "huge", PlayedVariant(builtin_variant("wulu")), {}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("limit of 1024 MB")));
}

TEST(Openings, RandomOnesAreOpenGamesInEveryVariant) {
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const auto spec = std::make_shared<EventSpec>();
    spec->variants = {{{.name = name}}};
    Words warnings;
    const auto arbiter = PlayedVariant(variant).arbiter();
    std::set<std::uint64_t> distinct;
    for (int index = 0; index < 20; ++index) {
      const Position position = parse_fen(
          variant->board,
          opening_of({.opening = index, .spec = spec}, PlayedVariant(variant), *arbiter, warnings));
      EXPECT_FALSE(Game(variant, position).over()) << name;
      EXPECT_EQ(count(position.own), count(position.enemy)) << name;
      distinct.insert(position.hash());
    }
    EXPECT_GE(distinct.size(), variant->board.size() >= 25 ? 19U : 3U) << name;
  }
}

TEST(Openings, AShuffledBookIsUsedUpBeforeItRepeats) {
  EventSpec spec;
  spec.openings.shuffled = true;
  const BookOrder order("a\nb\nc\nd\ne\n", spec, {{.name = "wulu"}});
  std::string played;
  for (int index = 0; index < 5; ++index) played += order.line(index);
  EXPECT_NE(played, "abcde");
  EXPECT_TRUE(std::ranges::is_permutation(played, "abcde"s));
  EXPECT_EQ(order.line(5), order.line(0));
}

}  // namespace
}  // namespace tiaojia::arena
