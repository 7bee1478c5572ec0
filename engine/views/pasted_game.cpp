#include "engine/views/pasted_game.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/ranges.h>
#include "engine/support/text.hpp"
#include "engine/views/page_json.hpp"

namespace tiaojia {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_whole_number(std::string_view word) { return word.find_first_not_of(digits) == word.npos; }

bool starts_with_point(std::string_view text) {
  return text.size() >= 2 && text[0] >= 'a' && text[0] <= 'i' && digits.find(text[1]) != text.npos;
}

std::string replacing(std::string text, std::initializer_list<std::string_view> signs,
                      std::string_view replacement) {
  for (const std::string_view sign : signs) {
    for (std::size_t at = 0; (at = text.find(sign, at)) != text.npos; at += replacement.size()) {
      text.replace(at, sign.size(), replacement);
    }
  }
  return text;
}

[[noreturn]] void refuse_several_games() {
  throw Refusal(Refusal::bad, "the text holds several games; paste one game", "several-games");
}

[[noreturn]] void refuse_unclosed(const std::string& part) {
  throw Refusal(Refusal::bad, part + " is never closed", "pgn");
}

// Takes `Name "value"]`.
std::pair<std::string, std::string> take_tag(std::string_view& text) {
  const std::size_t quote = text.find('"');
  if (quote == text.npos) refuse_unclosed("a tag");
  const std::string name = lower_case(replacing(std::string(text.substr(0, quote)), {" "}, ""));
  std::string value;
  for (text.remove_prefix(quote + 1); !text.starts_with("\"]"); text.remove_prefix(1)) {
    if (text.empty()) refuse_unclosed("a tag");
    const bool escaped =
        text.starts_with("\\\\") || text.starts_with("\\\"") || text.starts_with("\\n");
    if (escaped) text.remove_prefix(1);
    value += escaped && text[0] == 'n' ? '\n' : text[0];
  }
  text.remove_prefix(2);
  return {name, value};
}

struct TagsAndWords {
  std::map<std::string, std::string> tags;
  std::string words;  // without comments and variations
};

TagsAndWords without_comments(std::string_view text) {
  TagsAndWords found;
  int depth = 0;
  const auto skip_past = [&](char end) {
    if (end == '}' && text.find(end) == text.npos) refuse_unclosed("a comment");
    text.remove_prefix(std::min(text.find(end), text.size() - 1) + 1);
  };
  while (!text.empty()) {
    const char sign = text[0];
    // Outside PGN a semicolon parts moves, and a comment would swallow them in silence.
    if (sign == '{' || (sign == ';' && !found.tags.empty())) {
      skip_past(sign == '{' ? '}' : '\n');
      found.words += ' ';
      continue;
    }
    text.remove_prefix(1);
    if (sign == '[') {
      if (!split_blanks(found.words).empty()) refuse_several_games();
      if (!found.tags.insert(take_tag(text)).second) refuse_several_games();
    } else if (sign == '(' && depth == 0 && starts_with_point(text) &&
               text.substr(2).starts_with(')')) {
      // The page writes a spared piece so.
      found.words.erase(found.words.find_last_not_of(' ') + 1).append(text.substr(0, 2));
      text.remove_prefix(3);
    } else if (sign == '(' || (sign == ')' && depth > 0)) {
      depth += sign == '(' ? 1 : -1;
      found.words += ' ';
    } else if (depth == 0) {
      found.words += sign;
    }
  }
  if (depth > 0) refuse_unclosed("a variation");
  return found;
}

std::optional<Result> result_named(std::string_view word) {
  const std::string plain =
      replacing(replacing(std::string(word), {"–", ":"}, "-"), {"½", "0.5"}, "1/2");
  if (plain == "1-0") return Result::p1win;
  if (plain == "0-1") return Result::p2win;
  if (plain == "1/2-1/2" || plain == "1/2") return Result::draw;
  return plain == "*" ? std::optional(Result::none) : std::nullopt;
}

// As the protocol writes the move. Empty for a move number or a glyph.
std::string plain_move(std::string_view word) {
  while (word.ends_with('.')) word.remove_suffix(1);
  word.remove_prefix(word.rfind('.') + 1);
  std::string move = replacing(lower_case(word), {"?", "!"}, "");
  if (move == "0000" || move == "--") return "0000";
  if (move.starts_with('$') || move.find_first_not_of("+-/=") == move.npos) return "";
  move.erase(0, move.find_first_not_of(digits));
  if (move == "pass" || move == "停着") return "0000";
  return starts_with_point(move) ? replacing(move, {"–", "×", "-", "x"}, "") : move;
}

void read_moves(std::span<const std::string_view> words, PastedGame& game) {
  bool has_ended = false;
  for (const std::string_view word : words) {
    const auto result = result_named(word);
    const std::string move = result ? "" : plain_move(word);
    if (has_ended && (result || !move.empty())) refuse_several_games();
    if (result) game.result = *result;
    has_ended = has_ended || result;
    if (!move.empty()) game.moves += (game.moves.empty() ? "" : " ") + move;
  }
}

// Returns the words after the position.
std::span<const std::string_view> read_position(std::span<const std::string_view> words,
                                                PastedGame& game) {
  const auto skip = [&](std::string_view keyword) {
    const bool is_next = !words.empty() && replacing(lower_case(words[0]), {":"}, "") == keyword;
    if (is_next) words = words.subspan(1);
    return is_next;
  };
  for (const std::string_view label : {"moves", "着法", "position", "startpos"}) skip(label);
  const bool labelled = skip("fen");
  const bool names_a_side = words.size() > 1 && (words[1] == "x" || words[1] == "o");
  const bool has_ranks =
      !words.empty() && words[0].find('/') != words[0].npos && !result_named(words[0]);
  if (labelled || names_a_side || has_ranks) {
    const bool has_ply = words.size() > 2 && is_whole_number(words[2]) && words[2] != "0000";
    const std::size_t length = std::min<std::size_t>(has_ply ? 3 : 2, words.size());
    game.fen.clear();
    for (const std::string_view word : words.first(length)) {
      game.fen.append(game.fen.empty() ? "" : " ").append(word);
    }
    words = words.subspan(length);
  }
  skip("moves");
  return words;
}

}  // namespace

PastedGame read_pasted_game(std::string_view text) {
  // Text from a web page, a file or a Chinese keyboard has these.
  auto [tags, rest] = without_comments(replacing(
      std::string(text), {"\u00A0", "\u2002", "\u2003", "\u3000", "\uFEFF", "\u200B"}, " "));
  rest = replacing(replacing(rest, {",", ";", "，", "、", "；", "。"}, " "), {"："}, ": ");
  const std::vector<std::string_view> words = split_blanks(rest);
  const bool has_tags = !tags.empty();
  PastedGame game{.variant = tags[tags.contains("variantname") ? "variantname" : "variant"],
                  .rules = tags["variantrules"],
                  .fen = tags["fen"],
                  .p1 = tags["white"],
                  .p2 = tags["black"]};
  read_moves(read_position(words, game), game);
  if (!has_tags && game.fen.empty() && game.moves.empty() &&
      std::ranges::count(words, "startpos") == 0) {
    throw Refusal(Refusal::bad, "paste a position or a game first", "no-text");
  }
  return game;
}

}  // namespace tiaojia
