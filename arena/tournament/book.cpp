#include "arena/tournament/book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "arena/report/pgn_reader.hpp"
#include "arena/text/text_file.hpp"
#include "arena/text/unicode.hpp"
#include "arena/text/words.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

using BookWords = std::span<const std::string_view>;

bool is_all_digits(std::string_view word) {
  return word.find_first_not_of("0123456789") == std::string_view::npos;
}

/// "c1c3" for "1.c1c3", and nothing for "2...".
std::string_view without_move_number(std::string_view word) {
  const std::size_t dot = word.rfind('.');
  const bool numbered =
      dot != std::string_view::npos && word.find_first_not_of("0123456789.") > dot;
  return numbered ? word.substr(dot + 1) : word;
}

Position play_out(Game game, BookWords moves, std::optional<int> plies) {
  for (const std::string_view word : moves) {
    if (std::ssize(game.moves()) == plies) break;
    const std::string_view move = without_move_number(word);
    if (!move.empty() && pgn_result(word).empty()) game.play(move);
  }
  if (game.over()) {
    throw RulesError(fmt::format("the game is already over ({})", to_text(game.outcome().ending)));
  }
  return game.position();
}

/// Also takes a line that was copied from a protocol log: "position fen ... moves ...".
Position position_on_line(BookWords words, const VariantPtr& variant, std::optional<int> plies) {
  const auto skip = [&](std::string_view keyword) {
    const bool found = !words.empty() && same_ignoring_case(words[0], keyword);
    if (found) words = words.subspan(1);
    return found;
  };
  skip("position");
  skip("startpos");
  const bool named_fen = skip("fen");
  const auto is_side = [](std::string_view word) { return word.size() == 1; };
  Position first = variant->start;
  if (named_fen || (!words.empty() && words[0].find('/') != std::string_view::npos) ||
      (words.size() > 1 && is_side(words[1]) && pgn_result(words[1]).empty())) {
    const bool has_ply = words.size() > 2 && words[2] != "0000" && is_all_digits(words[2]);
    const BookWords fen = words.first(std::min<std::size_t>(words.size(), has_ply ? 3 : 2));
    first = parse_fen(variant->board, fmt::format("{}", fmt::join(fen, " ")));
    words = words.subspan(fen.size());
  }
  skip("moves");
  return play_out(Game(variant, first), words, plies);
}

std::runtime_error book_error(const std::string& source, std::int64_t line, const Variant& variant,
                              std::string_view cause) {
  return std::runtime_error(
      fmt::format("{}:{}: {} (variant {})", source, line, printable(cause), variant.name));
}

Book parse_book_lines(std::string_view text, const std::string& source, const VariantPtr& variant,
                      std::optional<int> plies) {
  Book book;
  for (std::int64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    // A semicolon starts the remarks of an EPD line; quotes and commas come from spreadsheets.
    const auto words = split_at(line.substr(0, line.find_first_of("#;")), " \t,\"");
    if (words.empty()) continue;
    try {
      book.push_back(position_on_line(words, variant, plies));
    } catch (const RulesError& error) {
      throw book_error(source, number, *variant, error.what());
    }
  }
  return book;
}

Book parse_pgn_book(std::string_view text, const std::string& source, const VariantPtr& variant,
                    std::optional<int> plies) {
  std::istringstream input{std::string(text)};
  LineReader lines(input, source);
  PgnReader games(lines);
  Book book;
  while (const PgnGame* game = games.next()) {
    const std::string_view named = game->tag("Variant");
    if (!named.empty() && !answers_to(*variant, named)) continue;
    try {
      if (!game->fault.empty()) throw RulesError(std::string(game->fault));
      const std::string_view fen = game->tag("FEN");
      const Position first = fen.empty() ? variant->start : parse_fen(variant->board, fen);
      book.push_back(play_out(Game(variant, first), split_at(game->moves), plies));
    } catch (const RulesError& error) {
      throw book_error(source, game->line, *variant, error.what());
    }
  }
  return book;
}

bool is_pgn_book(std::string_view text, const std::string& source) {
  if (lower_case(source).ends_with(".pgn")) return true;
  text = trimmed(text);
  return text.starts_with('[') || text.find("\n[") != std::string_view::npos;
}

}  // namespace

Book parse_book(std::string_view text, const std::string& source, const VariantPtr& variant,
                std::optional<int> plies) {
  Book book = is_pgn_book(text, source) ? parse_pgn_book(text, source, variant, plies)
                                        : parse_book_lines(text, source, variant, plies);
  if (book.empty()) {
    throw std::runtime_error(fmt::format("{} holds no opening of {}", source, variant->name));
  }
  return book;
}

std::optional<Book> read_book(const std::filesystem::path& path, const VariantPtr& variant,
                              std::optional<int> plies) {
  std::error_code ignored;
  if (!is_directory(path, ignored)) {
    return parse_book(read_user_text(path, max_book_megabytes), path, variant, plies);
  }
  for (const char* ending : {".txt", ".epd", ".pgn"}) {
    const auto file = path / (variant->name + ending);
    if (is_regular_file(file, ignored)) return read_book(file, variant, plies);
  }
  return std::nullopt;
}

std::string book_text(const Book& book, const Variant& variant) {
  std::string text;
  for (const Position& position : book) text.append(to_fen(variant.board, position)).append("\n");
  return text;
}

}  // namespace tiaojia::arena
