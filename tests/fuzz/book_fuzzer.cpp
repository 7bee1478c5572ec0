#include <stdexcept>

#include "arena/base/text_file.hpp"
#include "arena/base/words.hpp"
#include "arena/openings/book.hpp"
#include "tests/fuzz/any_variant.hpp"
#include "tests/fuzz/fuzzer.hpp"

void tiaojia::test::check_input(std::string_view text) {
  using namespace arena;
  const PlayedVariant variant(take_variant(text));
  Book book;
  try {
    book = parse_book(normalized_text(text), "book", variant);
  } catch (const std::runtime_error&) {
    return;
  }
  const auto game = variant.arbiter();
  for (const std::string_view position : split_at(book.lines, "\n")) {
    game->start(position);
    require(!game->outcome(), "every opening can be played");
  }
}
