#include <set>

#include "arena/model/event_settings.hpp"
#include "arena/openings/book.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class BuiltInBooks : public ArenaTest {
 protected:
  static Rows book_of(const std::string& name) {
    const arena::PlayedVariant variant(builtin_variant(name));
    return lines_of(arena::read_book(arena::OpeningSettings::builtin, variant).lines);
  }
  static Rows examples_of(const std::string& name) {
    Rows lines = lines_of(read_file(source_path("docs/examples/books/" + name + ".txt")));
    std::erase_if(lines, [](const std::string& line) { return line.starts_with('#'); });
    return lines;
  }
  bool all_openings_are_from_the_book() const {
    const Rows book = book_of("wulu");
    const Rows played = query("SELECT opening FROM results");
    return !played.empty() && std::ranges::all_of(played, [&](const std::string& opening) {
      return std::ranges::count(book, opening) > 0;
    });
  }

  const std::string test = quick_match("wulu") + "-maxmoves 1 -rounds 3 -sprt elo0=0 elo1=10 ";
};

TEST_F(BuiltInBooks, BeginWithTheExampleBooks) {
  for (const std::string& name : builtin_names()) {
    const Rows examples = examples_of(name);
    Rows book = book_of(name);
    book.resize(examples.size());
    EXPECT_EQ(book, examples) << name;
  }
}

TEST_F(BuiltInBooks, HoldTwentyThousandOpenGamesUnlessTheGameIsABlockingOne) {
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    if (!variant->switches.captures()) continue;
    std::set<std::string> boards;
    for (const std::string& fen : book_of(name)) {
      if (!Game(variant, parse_fen(variant->board, fen)).over())
        boards.insert(fen.substr(0, fen.rfind(' ')));
    }
    EXPECT_GE(boards.size(), 20'000U) << name;
  }
}

TEST_F(BuiltInBooks, AreTheDefaultOfATest) {
  EXPECT_THAT(arena(test, 0).out, HasSubstr("20000 openings from builtin"));
  EXPECT_TRUE(all_openings_are_from_the_book());
}

TEST_F(BuiltInBooks, AreTheDefaultOfATuning) {
  arena("tune -variant wulu -maxmoves 1 -rounds 3 -param P1=0..100" + mock("a", "best=50") +
            "depth=1",
        0);
  EXPECT_TRUE(all_openings_are_from_the_book());
}

TEST_F(BuiltInBooks, GiveWayToOpeningsThatAreAskedFor) {
  arena(test + "-openings random -srand 1", 0);
  EXPECT_FALSE(all_openings_are_from_the_book());
}

}  // namespace
}  // namespace tiaojia::test
