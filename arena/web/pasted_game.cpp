#include "arena/web/pasted_game.hpp"

#include <fmt/format.h>

#include <span>
#include <sstream>

#include "arena/base/words.hpp"
#include "arena/formats/pgn_reader.hpp"
#include "arena/web/page_json.hpp"

namespace tiaojia::arena {
namespace {

bool is_whole_number(std::string_view word) {
  return word.find_first_not_of("0123456789") == std::string_view::npos;
}

[[noreturn]] void refuse_several_games() {
  throw Refusal(Refusal::bad, "the text holds several games; paste one", "several-games");
}

PastedGame pasted_pgn(std::string_view text) {
  std::istringstream input{std::string(text)};
  LineReader lines(input, "the pasted text");
  PgnReader reader(lines);
  const PgnGame* game = reader.next();
  if (game == nullptr || !game->fault.empty()) {
    throw Refusal(Refusal::bad,
                  fmt::format("bad PGN: {}", game != nullptr ? game->fault : "there is no game"),
                  "pgn");
  }
  const auto tag = [&](std::string_view name) { return std::string(game->tag(name)); };
  PastedGame pasted{.variant = tag(game->tag("VariantName").empty() ? "Variant" : "VariantName"),
                    .rules = tag("VariantRules"),
                    .fen = tag("FEN"),
                    .moves = game->moves,
                    .p1 = tag("White"),
                    .p2 = tag("Black")};
  if (reader.next() != nullptr) refuse_several_games();
  return pasted;
}

/// As the protocol writes a move that the page shows as c1–c3 or c1×c3 (b3).
std::string without_move_signs(std::string_view word) {
  std::string move(word);
  for (const std::string_view sign : {"–", "×", "-", "?", "!", "(", ")"}) {
    for (std::size_t at = 0; (at = move.find(sign)) != std::string::npos;) {
      move.erase(at, sign.size());
    }
  }
  return move;
}

std::string moves_among(std::span<const std::string_view> words) {
  std::string moves;
  bool has_ended = false;
  for (std::string_view word : words) {
    while (word.ends_with('.')) word.remove_suffix(1);
    const std::string_view move = word.substr(word.rfind('.') + 1);
    if (is_whole_number(move) && move != "0000") continue;
    if (has_ended) refuse_several_games();
    has_ended = !pgn_result(move).empty();
    if (has_ended) continue;
    const bool names_spared_piece = move.starts_with('(') && move.ends_with(')');
    moves += (moves.empty() || names_spared_piece ? "" : " ") + without_move_signs(move);
  }
  return moves;
}

}  // namespace

PastedGame read_pasted_game(std::string_view text) {
  const std::vector<std::string_view> words = split_at(text, " \t\r\n");
  if (words.empty()) throw Refusal(Refusal::bad, "paste a position or a game first", "no-text");
  if (words[0].starts_with('[')) return pasted_pgn(text);
  auto word = words.begin();
  const auto skip = [&](std::string_view keyword) {
    const bool is_next = word != words.end() && *word == keyword;
    if (is_next) ++word;
    return is_next;
  };
  skip("position");
  skip("startpos");
  PastedGame pasted;
  const bool names_a_side = words.end() - word > 1 && (word[1] == "x" || word[1] == "o");
  if (skip("fen") || names_a_side || (word != words.end() && word->find('/') != word->npos)) {
    const auto start = word;
    word += std::min<std::ptrdiff_t>(2, words.end() - word);
    if (word != words.end() && is_whole_number(*word) && *word != "0000") ++word;
    pasted.fen = fmt::format("{}", fmt::join(start, word, " "));
  }
  skip("moves");
  pasted.moves = moves_among({word, words.end()});
  if (pasted.fen.empty() && pasted.moves.empty() && words.back() != "startpos") {
    throw Refusal(Refusal::bad, "the text holds neither a position nor a move", "no-text");
  }
  return pasted;
}

}  // namespace tiaojia::arena
