#include "arena/tournament/book.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/pgn_reader.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/model/event_settings.hpp"
#include "arena/model/stored_rules.hpp"
#include "engine/rules/catalog.hpp"

namespace tiaojia::arena {

std::span<const std::pair<std::string_view, std::string_view>> book_files();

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

std::vector<std::string_view> without_numbers_and_result(BookWords words) {
  std::vector<std::string_view> moves;
  for (const std::string_view word : words) {
    const std::string_view move = without_move_number(word);
    if (!move.empty() && pgn_result(word).empty()) moves.push_back(move);
  }
  return moves;
}

std::string play_out(Arbiter& game, std::string_view first, BookWords moves,
                     std::optional<int> plies) {
  game.start(first);
  for (int played = 0; const std::string_view move : moves) {
    if (played++ == plies) break;
    game.play(move);
  }
  if (const auto outcome = game.outcome()) {
    throw RulesError(fmt::format("the game is already over ({})",
                                 outcome->reason == EndReason::unknown ? name_of(outcome->result)
                                                                       : name_of(outcome->reason)));
  }
  return game.position();
}

bool skip_word(BookWords& words, std::string_view keyword) {
  const bool found = !words.empty() && same_ignoring_case(words[0], keyword);
  if (found) words = words.subspan(1);
  return found;
}

bool is_standard_opcode(std::string_view word) {
  static const auto opcodes =
      split_at("id bm am sm pm pv ce dm acd acn acs eco nic hmvc fmvn noop");
  return std::ranges::count(opcodes, word) > 0 ||
         (word.size() == 2 && word[0] == 'c' && is_all_digits(word.substr(1)));
}

/// Takes off EPD's `id "one"`, and any other name with an operand that is no move.
BookWords without_operations(BookWords words) {
  const auto has_digit = [](std::string_view word) {
    return word.find_first_of("0123456789") != std::string_view::npos;
  };
  const bool is_custom = words.size() > 1 && !has_digit(words[0]) &&
                         !same_ignoring_case(words[0], "moves") &&
                         (words[1].size() < 4 || !has_digit(words[1].substr(1, 1)));
  return {words.begin(),
          is_custom ? words.begin() : std::ranges::find_if(words, is_standard_opcode)};
}

/// Also takes a line that was copied from a protocol log: "position fen ... moves ...".
std::string position_on_line(BookWords words, Arbiter& game, std::optional<int> plies) {
  skip_word(words, "position");
  const bool from_start = skip_word(words, "startpos");
  const bool named_fen = skip_word(words, "fen");
  const auto is_side = [](std::string_view word) { return word.size() == 1; };
  std::string first;
  if (named_fen || (!words.empty() && words[0].find('/') != std::string_view::npos) ||
      (words.size() > 1 && is_side(words[1]) && pgn_result(words[1]).empty())) {
    const bool has_ply = words.size() > 2 && words[2] != "0000" && is_all_digits(words[2]);
    const BookWords fen = words.first(std::min<std::size_t>(words.size(), has_ply ? 3 : 2));
    if (fen.empty()) throw RulesError("a position must follow 'fen'");
    first = fmt::format("{}", fmt::join(fen, " "));
    words = words.subspan(fen.size());
  }
  if (!first.empty() || from_start) words = without_operations(words);
  skip_word(words, "moves");
  return play_out(game, first, without_numbers_and_result(words), plies);
}

/// A referee's positions and moves may hold any character, so nothing is told by its looks. A line
/// without a keyword is moves if it starts with a legal one, and otherwise a position.
std::string refereed_position_on_line(std::string_view line, Arbiter& game,
                                      std::optional<int> plies) {
  const auto all = split_at(line.ends_with(';') ? line.substr(0, line.find(';')) : line);
  BookWords words = all;
  if (line.ends_with(';') && !words.empty()) {
    words = {words.begin(), std::find_if(words.begin() + 1, words.end(), is_standard_opcode)};
  }
  skip_word(words, "position");
  const bool from_start = skip_word(words, "startpos");
  const bool named_fen = !from_start && skip_word(words, "fen");
  const auto keyword = std::ranges::find(words, "moves");
  if (from_start && keyword == words.end()) return play_out(game, "", words, plies);
  if (!named_fen && keyword == words.end() && !words.empty()) {
    game.start("");
    const auto legal = game.legal_moves();
    const auto moves = without_numbers_and_result(words);
    if (std::ranges::count(legal, words[0]) > 0) return play_out(game, "", words, plies);
    const bool unchecked = legal.empty() && !game.describes_positions() &&
                           words[0].find('/') == std::string_view::npos;
    if (unchecked ||
        (!moves.empty() && words[0].starts_with("1.") && std::ranges::count(legal, moves[0]) > 0)) {
      return play_out(game, "", unchecked ? words : moves, plies);
    }
  }
  return play_out(game, fmt::format("{}", fmt::join(words.begin(), keyword, " ")),
                  {keyword == words.end() ? keyword : keyword + 1, words.end()}, plies);
}

std::runtime_error book_error(const std::string& source, std::int64_t line,
                              const PlayedVariant& variant, std::string_view cause) {
  return std::runtime_error(
      fmt::format("{}:{}: {} (variant {})", source, line, printable(cause), variant.name()));
}

Book parse_book_lines(std::string_view text, const std::string& source,
                      const PlayedVariant& variant, std::optional<int> plies) {
  Book book;
  const auto arbiter = variant.arbiter();
  for (std::int64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    // A semicolon starts the remarks of an EPD line; quotes and commas come from spreadsheets.
    const auto words = split_at(line.substr(0, line.find_first_of("#;")), " \t,\"");
    if (variant.referee() ? trimmed(line).empty() || trimmed(line).starts_with("#") : words.empty())
      continue;
    try {
      book.push_back(variant.referee() ? refereed_position_on_line(trimmed(line), *arbiter, plies)
                                       : position_on_line(words, *arbiter, plies));
    } catch (const RulesError& error) {
      throw book_error(source, number, variant, error.what());
    } catch (const RefereeFault& fault) {
      throw book_error(source, number, variant, fault.what());
    }
  }
  return book;
}

Book parse_pgn_book(std::string_view text, const std::string& source, const PlayedVariant& variant,
                    std::optional<int> plies) {
  std::istringstream input{std::string(text)};
  LineReader lines(input, source);
  PgnReader games(lines);
  Book book;
  const auto arbiter = variant.arbiter();
  while (const PgnGame* game = games.next()) {
    const std::string_view named = game->tag("Variant");
    if (!named.empty() && !variant.answers_to(named)) continue;
    try {
      if (!game->fault.empty()) throw RulesError(std::string(game->fault));
      book.push_back(play_out(*arbiter, game->tag("FEN"), split_at(exact_moves(*game)), plies));
    } catch (const RulesError& error) {
      throw book_error(source, game->line, variant, error.what());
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

Book parse_book(std::string_view text, const std::string& source, const PlayedVariant& variant,
                std::optional<int> plies) {
  Book book = is_pgn_book(text, source) ? parse_pgn_book(text, source, variant, plies)
                                        : parse_book_lines(text, source, variant, plies);
  if (book.empty()) {
    throw std::runtime_error(fmt::format("{} holds no opening of {}", source, variant.name()));
  }
  return book;
}

std::optional<Book> read_book(const std::filesystem::path& path, const PlayedVariant& variant,
                              std::optional<int> plies, const std::string& encoding) {
  if (path == OpeningSettings::builtin) {
    const std::string_view text =
        variant.rules() ? file_for_rules(book_files(), *variant.rules()) : "";
    return text.empty() ? std::nullopt : std::optional(parse_book(text, path, variant, plies));
  }
  std::error_code ignored;
  if (!is_directory(path, ignored)) {
    return parse_book(read_user_text(path, max_book_megabytes, encoding), path, variant, plies);
  }
  for (const char* ending : {".txt", ".epd", ".pgn"}) {
    const auto file = path / (variant.name() + ending);
    if (is_regular_file(file, ignored)) return read_book(file, variant, plies, encoding);
  }
  return std::nullopt;
}

std::string book_text(const Book& book) {
  std::string text;
  for (const std::string& position : book) text.append(position).append("\n");
  return text;
}

Book stored_book(std::string_view text) {
  Book book;
  std::istringstream lines{std::string(text)};
  for (std::string position; std::getline(lines, position);) book.push_back(position);
  return book;
}

}  // namespace tiaojia::arena
