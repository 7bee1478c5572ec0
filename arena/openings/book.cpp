#include "arena/openings/book.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <span>
#include <sstream>

#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/foreign_words.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/pgn_reader.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/model/event_settings.hpp"
#include "arena/model/stored_rules.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/support/compression.hpp"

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
    game.play(game.spelled_for_play(move));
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

/// Removes EPD operations: standard ones such as `id "one"`, and any name whose operand is not a
/// move.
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

/// EPD writes the last two fields of a FEN as the operations hmvc and fmvn.
std::string epd_counters(std::string_view line) {
  const auto words = split_at(line, " \t;");
  const auto operand = [&](std::string_view opcode) {
    const auto at = std::ranges::find(words, opcode);
    return words.end() - at > 1 && is_all_digits(at[1]) ? at[1] : "";
  };
  const std::string_view clock = operand("hmvc");
  const std::string_view number = operand("fmvn");
  if (clock.empty() && number.empty()) return "";
  return fmt::format(" {} {}", clock.empty() ? "0" : clock, number.empty() ? "1" : number);
}

/// A referee's positions and moves may hold any character, so their syntax does not tell them
/// apart. A line without a keyword is read as moves if it starts with a legal move, and otherwise
/// as a position.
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
    const auto is_legal = [&](auto move) {
      return std::ranges::count(legal, game.spelled_for_play(move)) > 0;
    };
    if (is_legal(words[0])) return play_out(game, "", words, plies);
    const bool unchecked = legal.empty() && !game.describes_positions() &&
                           words[0].find('/') == std::string_view::npos;
    if (unchecked || (!moves.empty() && words[0].starts_with("1.") && is_legal(moves[0]))) {
      return play_out(game, "", unchecked ? words : moves, plies);
    }
  }
  return play_out(game,
                  fmt::format("{}{}", fmt::join(words.begin(), keyword, " "),
                              words.size() == 4 ? epd_counters(line) : ""),
                  {keyword == words.end() ? keyword : keyword + 1, words.end()}, plies);
}

/// A semicolon starts the remarks of an EPD line; quotes and commas come from spreadsheets.
std::vector<std::string_view> words_of_own_line(std::string_view line) {
  return split_at(line.substr(0, line.find_first_of("#;")), " \t,\"");
}

/// Collects a book's lines. Only the first lines are checked, since a referee takes milliseconds
/// for each.
class BookReader {
 public:
  BookReader(std::string source, const PlayedVariant& variant, std::optional<int> plies,
             std::optional<bool> checked)
      : source_(std::move(source)),
        variant_(variant),
        plies_(plies),
        checked_(checked),
        max_checked_(checked == true     ? std::numeric_limits<std::int64_t>::max()
                     : variant.referee() ? 500
                                         : 100'000) {}

  void add(std::int64_t number, std::string_view line) {
    as_written_.append(line) += '\n';
    if (++size_ > max_checked_) return;
    try {
      positions_.append(position_of_line(line, variant_, *arbiter_, plies_)) += '\n';
    } catch (const RulesError& error) {
      fail(number, error.what());
    } catch (const RefereeFault& fault) {
      fail(number, fault.what());
    }
  }

  [[noreturn]] void fail(std::int64_t number, std::string_view cause) const {
    throw std::runtime_error(
        fmt::format("{}:{}: {} (variant {})", source_, number, printable(cause), variant_.name()));
  }

  Book finish() {
    if (size_ == 0)
      throw std::runtime_error(fmt::format("{} holds no opening of {}", source_, variant_.name()));
    const bool checked = checked_.value_or(size_ <= max_checked_);
    return {std::move(checked ? positions_ : as_written_), checked};
  }

 private:
  std::string source_;
  const PlayedVariant& variant_;
  std::optional<int> plies_;
  std::optional<bool> checked_;
  std::int64_t max_checked_;
  std::unique_ptr<Arbiter> arbiter_ = variant_.arbiter();
  std::string as_written_;
  std::string positions_;
  std::int64_t size_ = 0;
};

void read_book_lines(std::string_view text, const PlayedVariant& variant, BookReader& book) {
  for (std::int64_t number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view line = trimmed(whole);
    const std::size_t start = variant.referee() ? 0 : line.find_first_not_of(" \t,\"");
    if (start < line.size() && line[start] != '#' && (variant.referee() || line[start] != ';'))
      book.add(number, line);
  }
}

void read_pgn_book(std::string_view text, const std::string& source, const PlayedVariant& variant,
                   BookReader& book) {
  std::istringstream input{std::string(text)};
  LineReader lines(input, source);
  PgnReader games(lines);
  while (const PgnGame* game = games.next()) {
    const std::string_view named = game->tag("Variant");
    if (!named.empty() && !variant.answers_to(named) &&
        foreign_variant_name(named) != foreign_variant_name(variant.name()))
      continue;
    if (!game->fault.empty()) book.fail(game->line, game->fault);
    const std::string_view fen = game->tag("FEN");
    book.add(game->line, fmt::format("{}{} moves {}", fen.empty() ? "startpos" : "fen ",
                                     printable(fen), exact_moves(*game)));
  }
}

std::string builtin_book(const PlayedVariant& variant) {
  const std::string_view file =
      variant.rules() ? file_for_rules(book_files(), *variant.rules()) : "";
  return file.empty() ? "" : decompress(file, max_book_megabytes << 20).value();
}

bool is_pgn_book(std::string_view text, const std::string& source) {
  if (lower_case(source).ends_with(".pgn")) return true;
  text = trimmed(text);
  return text.starts_with('[') || text.find("\n[") != std::string_view::npos;
}

}  // namespace

std::string position_of_line(std::string_view line, const PlayedVariant& variant, Arbiter& game,
                             std::optional<int> plies) {
  return variant.referee() ? refereed_position_on_line(line, game, plies)
                           : position_on_line(words_of_own_line(line), game, plies);
}

Book parse_book(std::string_view text, const std::string& source, const PlayedVariant& variant,
                std::optional<int> plies, std::optional<bool> checked) {
  BookReader book(source, variant, plies, checked);
  if (is_pgn_book(text, source)) {
    read_pgn_book(text, source, variant, book);
  } else {
    read_book_lines(text, variant, book);
  }
  return book.finish();
}

Book read_book(const std::filesystem::path& path, const PlayedVariant& variant,
               std::optional<int> plies, const std::string& encoding, std::optional<bool> checked) {
  // The shipped books hold only positions, which a test checks.
  if (path == OpeningSettings::builtin) return {builtin_book(variant)};
  std::error_code ignored;
  if (!is_directory(path, ignored))
    return parse_book(read_user_text(path, max_book_megabytes, encoding), path, variant, plies,
                      checked);
  for (const char* ending : {".txt", ".epd", ".pgn"}) {
    const auto file = path / (variant.name() + ending);
    if (is_regular_file(file, ignored)) return read_book(file, variant, plies, encoding, checked);
  }
  return {};
}

bool has_long_builtin_book(const PlayedVariant& variant) {
  return std::ranges::count(builtin_book(variant), '\n') >= 100;
}

}  // namespace tiaojia::arena
