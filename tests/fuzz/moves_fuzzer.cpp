#include <algorithm>

#include "arena/base/words.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/fuzz/any_variant.hpp"
#include "tests/fuzz/fuzzer.hpp"

// A word that is no legal move selects one instead, so that later words meet deep positions.
void tiaojia::test::check_input(std::string_view text) {
  Game game(take_variant(text));
  for (const std::string_view word : arena::split_at(text, " ")) {
    const MoveList legal = game.legal_moves();
    Move move{};
    try {
      move = game.parse_move(word);
    } catch (const RulesError&) {
      if (game.over()) return;
      move = legal[static_cast<unsigned char>(word[0]) % legal.size()];
    }
    require(std::find(legal.begin(), legal.end(), move) != legal.end(),
            "only legal moves are read");
    require(game.parse_move(to_text(game.variant().board, move)) == move,
            "a move reads back as itself");
    game.play(move);
  }
}
