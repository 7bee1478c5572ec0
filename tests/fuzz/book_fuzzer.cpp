#include <stdexcept>

#include "arena/text/text_file.hpp"
#include "arena/tournament/book.hpp"
#include "engine/rules/game.hpp"
#include "tests/fuzz/any_variant.hpp"
#include "tests/fuzz/fuzzer.hpp"

void tiaojia::test::check_input(std::string_view text) {
  using namespace arena;
  const VariantPtr& variant = take_variant(text);
  Book book;
  try {
    book = parse_book(normalized_text(std::string(text)), "book", variant);
  } catch (const std::runtime_error&) {
    return;
  }
  for (const Position& position : book) {
    require(!Game(variant, position).over(), "every opening can be played");
  }
  require(parse_book(book_text(book, *variant), "stored", variant) == book,
          "a resumed event has the same book");
}
