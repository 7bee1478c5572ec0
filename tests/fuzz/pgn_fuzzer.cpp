#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tiaojia::test {
namespace {

void check_game(const arena::PgnGame& game) {
  using namespace arena;
  for (const auto& [name, value] : game.tags) {
    require(is_pgn_tag_name(name) && valid_utf8(value) == value, "tags are text");
  }
  const auto moves = split_at(game.moves, " ");
  require(std::ranges::all_of(moves, is_pgn_move), "the main line holds only moves");
  const std::size_t stats = parsed_game(game).game.record.stats.size();
  require(stats == 0 || stats == moves.size(), "each move has its own statistics");
}

}  // namespace

void check_input(std::string_view text) {
  std::istringstream input{std::string(text)};
  try {
    arena::LineReader lines(input, "games.pgn");
    arena::PgnReader reader(lines);
    while (const arena::PgnGame* game = reader.next()) {
      require(game->number <= std::ssize(text), "every game takes some of the input");
      check_game(*game);
    }
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace tiaojia::test
