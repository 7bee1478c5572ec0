#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/fuzz/any_variant.hpp"
#include "tests/fuzz/fuzzer.hpp"

void tiaojia::test::check_input(std::string_view text) {
  const VariantPtr& variant = take_variant(text);
  Position position;
  try {
    position = parse_fen(variant->board, text);
  } catch (const RulesError&) {
    return;
  }
  require(parse_fen(variant->board, to_fen(variant->board, position)) == position,
          "a position reads back as itself");
  Game game(variant, position);
  for (const Move move : game.legal_moves()) {
    game.play(move);
    require(parse_fen(variant->board, game.fen()) == game.position(),
            "so does every position that follows it");
    game.undo();
  }
}
