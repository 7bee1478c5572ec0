// Positions chosen from tables: books, and the labelled positions.
#include "engine/rules/game.hpp"
#include "engine/solver/book.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/solver/solving.hpp"

namespace tiaojia::test {
namespace {

std::ptrdiff_t images_among(const Variant& variant, const Position& position,
                            const std::vector<Position>& book) {
  return std::ranges::count_if(book, [&](const Position& other) {
    return std::ranges::any_of(variant.symmetries, [&](const Symmetry& symmetry) {
      return symmetry(other.own) == position.own && symmetry(other.enemy) == position.enemy;
    });
  });
}

TEST(Books, HoldDistinctOpeningsOfTheKindAskedFor) {
  const VariantPtr variant = builtin_variant("mu-torere");
  const Tablebase tables(variant);
  for (const auto& [kind, verdict] :
       {std::pair(BookKind::sharp, Verdict::draw), std::pair(BookKind::long_wins, Verdict::win)}) {
    const std::vector<Position> book = make_book(*variant, tables, {kind, 10, 30});
    EXPECT_EQ(book.size(), 10);
    for (const Position& position : book) {
      EXPECT_EQ(tables.value(position).verdict, verdict);
      EXPECT_EQ(images_among(*variant, position, book), 1);
    }
  }
}

TEST(Books, NeedNoTableToBeRandom) {
  EXPECT_EQ(
      lines_of(run_program({engine_program(), "book", "--variant", "wumaqi", "--count", "7"}).out)
          .size(),
      8);
  EXPECT_THAT(run_program({engine_program(), "book", "--kind", "sharp"}).err,
              HasSubstr("tiaojia solve"));
}

TEST(Books, ThoseShippedHoldDistinctWins) {
  int books = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_path("docs/examples/books"))) {
    SCOPED_TRACE(file.path());
    const VariantPtr variant = builtin_variant(file.path().stem().string());
    const Tablebase tables(variant, large_tables());
    std::vector<Position> book;
    for (const std::string& line : lines_of(read_file(file))) {
      if (!line.starts_with('#')) book.push_back(parse_fen(variant->board, line));
    }
    EXPECT_FALSE(book.empty());
    for (const Position& position : book) {
      EXPECT_FALSE(Game(variant, position).over());
      EXPECT_EQ(images_among(*variant, position, book), 1);
      if (const auto value = tables.probe(position)) {
        EXPECT_EQ(within_ply_limit(*variant, position, *value).verdict, Verdict::win);
      }
    }
    ++books;
  }
  EXPECT_EQ(books, 12);
}

TEST(LabelledPositions, NameLegalMovesAndAgreeWithTheTables) {
  for (const auto& file : std::filesystem::directory_iterator(vector_path("labelled"))) {
    const std::string stem = file.path().stem();
    const VariantPtr variant = builtin_variant(stem.substr(0, stem.find("-lone")));
    const Tablebase tables(variant, large_tables());
    const std::vector<std::string> lines = lines_of(read_file(file));
    EXPECT_GE(lines.size(), 100) << stem;
    for (const std::string_view line : lines) {
      const std::size_t fen_end = line.find("; ");
      const std::size_t value_end = line.rfind("; ");
      const Game game(variant, parse_fen(variant->board, line.substr(0, fen_end)));
      const auto keeping = split_blanks(line.substr(value_end + 2));
      EXPECT_FALSE(keeping.empty()) << line;
      for (const std::string_view move : keeping) EXPECT_NO_THROW(game.parse_move(move)) << line;
      if (const auto value = tables.probe(game.position())) {
        EXPECT_EQ(to_text(*value), line.substr(fen_end + 2, value_end - fen_end - 2)) << line;
      }
    }
  }
}

}  // namespace
}  // namespace tiaojia::test
