// Positions chosen from tables: books, and the labelled positions.
#include "engine/rules/game.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/book.hpp"
#include "tests/engine/solver/labelled.hpp"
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

std::vector<Position> read_book(const Variant& variant, const std::string& text) {
  std::vector<Position> book;
  for (const std::string& line : lines_of(text)) {
    if (!line.starts_with('#')) book.push_back(parse_fen(variant.board, line));
  }
  EXPECT_FALSE(book.empty());
  return book;
}

void expect_wins(const VariantPtr& variant, const std::string& folder, const std::string& book) {
  const Tablebase tables(variant, folder);
  for (const Position& position : read_book(*variant, book)) {
    EXPECT_EQ(within_ply_limit(*variant, position, tables.value(position)).verdict, Verdict::win)
        << to_fen(variant->board, position);
  }
}

TEST(Books, OfLongWinsAreWonAndThoseOfRelease1) {
  const std::string rules = release_1_path("small.toml");
  const TempDir folder;
  solve(folder, {"--variant-file", rules});
  const std::string book =
      run_program({engine_program(), "book", "--variant-file", rules, "--tables", folder.path(),
                   "--kind", "long", "--count", "20"})
          .out;
  expect_wins(parse_variant(read_file(rules)), release_1_path(), book);
  EXPECT_EQ(book, read_file(release_1_path("book.txt")));
}

// Under a limit of 14 plies only a great lead wins; without one, any may.
TEST(Books, AreTheMoreUnbalancedTheMoreGamesAreDrawn) {
  const TempDir folder;
  const auto mean_lead = [&](int ply_limit) {
    // Rules without a network, so that the lead is mostly one of material.
    const std::string rules = "name = 'mine'\nbase = 'wumaqi'\ncarry_last_two = false\n" +
                              ("ply_limit = " + std::to_string(ply_limit));
    folder.write("mine.toml", rules);
    const VariantPtr variant = parse_variant(rules);
    const Finished run =
        run_program({engine_program(), "book", "--variant-file", folder / "mine.toml", "--kind",
                     "unbalanced", "--count", "20", "--nodes", "500"});
    const std::vector<Position> book = read_book(*variant, run.out);
    EXPECT_EQ(book.size(), 20) << run.err;
    double lead = 0;
    for (const Position& position : book) {
      EXPECT_EQ(images_among(*variant, position, book), 1);
      lead += std::abs(count(position.own) - count(position.enemy)) / 20.0;
    }
    return lead;
  };
  EXPECT_GT(mean_lead(14), mean_lead(120) + 1);
  EXPECT_THAT(run_program({engine_program(), "book", "--nodes", "100"}).err,
              HasSubstr("--nodes has no effect"));
}

TEST(Books, HeatsSiftMoreOpeningsDownToTheCount) {
  const TempDir folder;
  const std::string rules = "name = 'mine'\nbase = 'wulu'\nply_limit = 60";
  const auto book = [&](const std::string& heats) {
    return run_program({engine_program(), "book", "--variant-file",
                        folder.write("mine.toml", rules), "--kind", "unbalanced", "--count", "3",
                        "--nodes", "500", "--heats", heats});
  };
  const Finished sifted = book("3");
  EXPECT_THAT(sifted.err,
              AllOf(HasSubstr("Heat 1 of 3: 8 openings"), HasSubstr("Heat 3 of 3: 4 openings")));
  EXPECT_EQ(read_book(*parse_variant(rules), sifted.out).size(), 3U);
  EXPECT_EQ(book("3").out, sifted.out);
  EXPECT_NE(book("0").out, sifted.out);
}

TEST(Books, ThoseShippedHoldDistinctOpeningsAndTheSmallGamesWins) {
  std::size_t books = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_path("docs/examples/books"))) {
    SCOPED_TRACE(file.path());
    const VariantPtr variant = builtin_variant(file.path().stem().string());
    const std::vector<Position> book = read_book(*variant, read_file(file));
    for (const Position& position : book) {
      EXPECT_FALSE(Game(variant, position).over());
      EXPECT_EQ(images_among(*variant, position, book), 1);
    }
    if (!variant->switches.captures()) expect_wins(variant, "", read_file(file));
    ++books;
  }
  EXPECT_EQ(books, builtin_names().size());
}

std::string variant_of_labels(const std::filesystem::path& file) {
  std::string name = file.stem();
  for (const std::string_view kind : {"-lone", "-middle", "-long"}) {
    if (name.ends_with(kind)) name.resize(name.size() - kind.size());
  }
  return name;
}

TEST(LabelledPositions, NameLegalMoves) {
  for (const auto& file : std::filesystem::directory_iterator(vector_path("labelled"))) {
    const std::string stem = file.path().stem();
    const VariantPtr variant = builtin_variant(variant_of_labels(file));
    const std::vector<Labelled> positions = read_labelled(*variant, file);
    EXPECT_GE(positions.size(), 100) << stem;
    for (const Labelled& labelled : positions) {
      const Game game(variant, labelled.position);
      EXPECT_FALSE(labelled.keeping.empty()) << stem;
      for (const std::string& move : labelled.keeping)
        EXPECT_NO_THROW(game.parse_move(move)) << stem;
    }
  }
}

// Each game is a test of its own, so that one whose table is missing is shown as skipped.
class LargeTable : public testing::TestWithParam<std::string> {};

TEST_P(LargeTable, AgreesWithTheBookAndTheLabelledPositions) {
  if (large_tables().empty()) GTEST_SKIP() << needs_large_tables;
  const std::string& name = GetParam();
  const VariantPtr variant = builtin_variant(name);
  const Tablebase tables(variant, large_tables());
  if (!tables.probe(variant->start)) GTEST_SKIP() << "TIAOJIA_TABLES holds no table of " << name;
  expect_wins(variant, large_tables(),
              read_file(source_path("docs/examples/books/" + name + ".txt")));
  for (const auto& file : std::filesystem::directory_iterator(vector_path("labelled"))) {
    if (variant_of_labels(file) == name) expect_labels(*variant, tables, file);
  }
}

std::vector<std::string> labelled_variants() {
  std::vector<std::string> names = builtin_names();
  std::erase_if(names, [](const std::string& name) {
    return !std::filesystem::exists(vector_path("labelled/" + name + ".txt"));
  });
  return names;
}

INSTANTIATE_TEST_SUITE_P(Solved, LargeTable, testing::ValuesIn(labelled_variants()),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace tiaojia::test
