#include "arena/tournament/openings.hpp"

#include <gmock/gmock.h>

#include <set>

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
    return book_text(
        *read_book(dir.write("book", bytes), PlayedVariant(builtin_variant("wulu")), plies));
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
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("limit of 64 MB")));
}

TEST(Openings, RandomOnesAreOpenGamesInEveryVariant) {
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const Book none;
    const Openings openings(name, none, {}, 1);
    const auto arbiter = PlayedVariant(variant).arbiter();
    std::set<std::uint64_t> distinct;
    for (int index = 0; index < 20; ++index) {
      const Position position = parse_fen(variant->board, openings.at(index, *arbiter));
      EXPECT_FALSE(Game(variant, position).over()) << name;
      EXPECT_EQ(count(position.own), count(position.enemy)) << name;
      distinct.insert(position.hash());
    }
    EXPECT_GE(distinct.size(), variant->board.size() >= 25 ? 19U : 3U) << name;
  }
}

TEST(Openings, AShuffledBookIsUsedUpBeforeItRepeats) {
  const PlayedVariant wulu(builtin_variant("wulu"));
  const Book book = parse_book("a1a2\nb1b2\nc1c2\nd1d2\ne1e2\n", "book", wulu);
  const Openings openings("wulu", book, {.shuffled = true}, 1);
  Book played(5);
  for (int index = 0; index < 5; ++index) played[index] = openings.at(index, *wulu.arbiter());
  EXPECT_NE(played, book);
  EXPECT_TRUE(std::ranges::is_permutation(played, book));
  EXPECT_EQ(openings.at(5, *wulu.arbiter()), played[0]);
}

}  // namespace
}  // namespace tiaojia::arena
