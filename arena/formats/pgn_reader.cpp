#include "arena/formats/pgn_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "arena/base/unicode.hpp"
#include "arena/formats/skipped_games.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::size_t max_pgn_tags = 1000;
/// This can appear in mid-line, if a full disk truncated the file and games were appended later.
constexpr std::string_view game_start = "[Event \"";

constexpr bool is_pgn_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool is_past_ascii(char c) { return (c & 0x80) != 0; }
constexpr bool is_pgn_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_pgn_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_tag_character(char c) {
  return is_pgn_letter(c) || is_pgn_digit(c) || c == '_' || c == '-';
}

constexpr auto word_characters = [] {
  std::array<bool, 256> table{};
  std::fill(table.begin() + '!', table.end(), true);
  for (const char c : std::string_view("{}()[];\"$%*\x7F")) table[c] = false;
  return table;
}();
constexpr bool is_word_character(char c) { return word_characters[static_cast<unsigned char>(c)]; }

template <typename Test>
std::string_view take_while(std::string_view& text, Test test) {
  std::size_t length = 0;
  while (length < text.size() && test(text[length])) ++length;
  const std::string_view taken(text.begin(), text.begin() + length);
  text.remove_prefix(length);
  return taken;
}

/// Text that was copied from a web page or typed in Chinese has these.
constexpr std::array<std::string_view, 4> wide_blanks = {"\u00A0", "\u3000", "\uFEFF", "\u200B"};

void skip_any_blanks(std::string_view& text) {
  for (take_while(text, is_pgn_blank); !text.empty() && is_past_ascii(text[0]);) {
    const auto* blank =
        std::ranges::find_if(wide_blanks, [&](auto each) { return text.starts_with(each); });
    if (blank == wide_blanks.end()) return;
    text.remove_prefix(blank->size());
    take_while(text, is_pgn_blank);
  }
}

/// Small enough to be inlined; most calls find no blank.
inline void skip_blanks(std::string_view& text) {
  if (!text.empty() && static_cast<signed char>(text[0]) <= ' ') skip_any_blanks(text);
}

/// Takes `[Name "` and returns the name. Takes nothing if the text does not start so.
std::string_view take_tag_start(std::string_view& text) {
  if (!text.starts_with('[')) return {};
  std::string_view rest(text.begin() + 1, text.end());
  skip_blanks(rest);
  const std::string_view name = take_while(rest, is_tag_character);
  skip_blanks(rest);
  if (name.empty() || !rest.starts_with('"')) return {};
  text = {rest.begin() + 1, rest.end()};
  return name;
}

/// Takes a value up to its `"]`. Many programs escape neither quotes nor a final backslash. So a
/// quote ends the value only before a bracket. An escaped quote ends it if no other quote does.
bool take_tag_end(std::string_view& text, std::string& value) {
  std::size_t length = text.size();
  std::string_view after;
  for (std::string_view rest = text;;) {
    const std::string_view piece = take_while(rest, [](char c) { return c != '"'; });
    if (rest.empty()) break;
    const std::size_t quote = text.size() - rest.size();
    rest.remove_prefix(1);
    skip_blanks(rest);
    if (!rest.starts_with(']')) continue;
    length = quote;
    after = {rest.begin() + 1, rest.end()};
    const std::size_t backslashes = piece.size() - (piece.find_last_not_of('\\') + 1);
    if (backslashes % 2 == 0) break;
  }
  const bool closed = length < text.size();
  value += std::string_view(text.begin(), text.begin() + length);
  text = after;
  return closed;
}

/// Only our own files have `\n` and `\xNN`: in others a lone backslash is part of a Windows path.
void unescape_tag(std::string& value, bool ours) {
  std::string plain;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const std::string_view rest = std::string_view(value).substr(i);
    unsigned char code = 0;
    if (rest.starts_with("\\\\") || rest.starts_with("\\\"")) {
      plain += value[++i];
    } else if (ours && rest.starts_with("\\n")) {
      plain += '\n';
      ++i;
    } else if (ours && rest.starts_with("\\x") && rest.size() >= 4 &&
               std::from_chars(&rest[2], &rest[2] + 2, code, 16).ptr == &rest[2] + 2) {
      plain += static_cast<char>(code);
      i += 3;
    } else {
      plain += value[i];
    }
  }
  value = std::move(plain);
}

std::string_view take_pgn_word(std::string_view& text) {
  const char* const end = text.data() + text.size();
  return take_while(text, [&](const char& c) {
    if (!is_past_ascii(c)) return is_word_character(c);
    const std::string_view rest(&c, end);
    return std::ranges::none_of(wide_blanks, [&](auto blank) { return rest.starts_with(blank); });
  });
}

/// False for a number without its dot, or a glyph such as "+/-"; 0000 and -- are passes.
bool names_a_move(std::string_view word) {
  if (std::ranges::all_of(word, is_pgn_digit)) return word == "0000";
  const auto is_name = [](char c) {
    return is_pgn_letter(c) || is_pgn_digit(c) || is_past_ascii(c);
  };
  return (std::ranges::any_of(word, is_name) || word == "--") && word != "e.p.";
}

}  // namespace

bool same_tag(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return (x | 0x20) == (y | 0x20); });
}

std::string_view PgnGame::tag(std::string_view name) const {
  for (const auto& [other, value] : tags) {
    if (same_tag(name, other)) return value;
  }
  return {};
}

std::string_view pgn_result(std::string_view word) {
  if (word.empty() || is_pgn_letter(word[0])) return {};
  if (word == "1-0" || word == "1:0" || word == "1–0" || word == "1：0") return "1-0";
  if (word == "0-1" || word == "0:1" || word == "0–1" || word == "0：1") return "0-1";
  for (const std::string_view draw : {"1/2-1/2", "1/2", "1/2–1/2", "½-½", "½–½", "0.5-0.5"}) {
    if (word == draw) return "1/2-1/2";
  }
  return word == "*" ? "*" : "";
}

bool take_move_number(std::string_view& text) {
  std::string_view rest = text;
  take_while(rest, is_pgn_digit);
  if (take_while(rest, [](char c) { return c == '.'; }).empty() || text.starts_with("0.5-0.5")) {
    return false;
  }
  text = rest;
  return true;
}

bool is_pgn_move(std::string_view word) {
  std::string_view rest = word;
  return !take_move_number(rest) && take_pgn_word(rest) == word && pgn_result(word).empty() &&
         names_a_move(word);
}

bool is_pgn_tag_name(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, is_tag_character);
}

const PgnGame* PgnReader::next() {
  if (!std::exchange(is_ahead_, false) && !read_game()) return nullptr;
  if (!runs_into_next_) return &game_;
  // The game has no result and no blank line after it. Some programs write PGN that way, but it may
  // also be truncated. Read the next game to find out.
  std::swap(held_, game_);
  game_.number = held_.number;
  const bool in_mid_line = rest_.data() != line_start_;
  is_ahead_ = read_game();
  if (is_ahead_ && !game_.terminator.empty() && (in_mid_line || !game_.tag("EventId").empty()))
    held_.fault = cut_off_reason;
  return &held_;
}

bool PgnReader::read_game() {
  game_.tags.clear();
  game_.moves.clear();
  game_.comments.clear();
  game_.terminator = game_.fault = {};
  begun_ = in_moves_ = in_comment_ = runs_into_next_ = false;
  variation_depth_ = game_bytes_ = 0;
  while (read_line()) {
    if (next_line()) continue;
    if (!begun_) return false;
    if (in_comment_ || (in_moves_ && lines_.ending().empty())) {
      damage(torn_file_reason);
    }
    break;
  }
  finish_game();
  return true;
}

bool PgnReader::next_line() {
  after_blank_line_ = line_is_blank_;
  if (!lines_.next(rest_)) {
    rest_ = {};
    return false;
  }
  game_bytes_ += rest_.size();
  if (game_bytes_ > max_game_bytes) {
    lines_.fail(fmt::format("the game is longer than the limit of {} MB", max_game_megabytes));
  }
  skip_blanks(rest_);
  line_start_ = rest_.data();
  line_is_blank_ = rest_.empty();
  if (!in_comment_ && (rest_.starts_with('%') || rest_.starts_with('#'))) rest_ = {};
  return true;
}

bool PgnReader::read_line() {
  for (skip_blanks(rest_); !rest_.empty(); skip_blanks(rest_)) {
    const char c = rest_[0];
    if (in_comment_) {
      if (!read_comment()) return false;
    } else if (is_word_character(c) || c == '*') {
      if (!read_word()) return false;
    } else if (c == '[') {
      if (!read_tag()) return false;
    } else {
      rest_.remove_prefix(1);
      if (c == '{') in_comment_ = true;
      if (c == '(' && begun_) ++variation_depth_;
      if (c == ')' && variation_depth_ > 0) --variation_depth_;
      if (c == '$') take_while(rest_, is_pgn_digit);
      if (c == ';') add_comment(std::exchange(rest_, {}));
    }
  }
  return true;
}

bool PgnReader::read_tag() {
  std::string_view value_onwards = rest_;
  const std::string_view name = take_tag_start(value_onwards);
  if (name.empty()) {
    if (!in_moves_) begin_game();
    if (skip_to_next_game(rest_.substr(1))) return false;
    damage("a tag is malformed");
    rest_ = {};
    return true;
  }
  // Files made only for rating often hold nothing but tags.
  const auto is_same = [&](const auto& tag) { return same_tag(tag.first, name); };
  if (in_moves_ || (game_.tags.empty() ? begun_ && name == "Event" : is_same(game_.tags[0])) ||
      (after_blank_line_ && std::ranges::any_of(game_.tags, is_same))) {
    runs_into_next_ = !after_blank_line_;
    return false;
  }
  if (game_.tags.size() == max_pgn_tags) {
    lines_.fail(fmt::format("the game has more than the limit of {} tags", max_pgn_tags));
  }
  begin_game();
  rest_ = value_onwards;
  after_blank_line_ = false;
  return read_tag_value(game_.tags.emplace_back(name, std::string()).second);
}

/// A value goes on over a line break, unless a blank line or another tag comes first.
bool PgnReader::read_tag_value(std::string& value) {
  for (;;) {
    const std::string_view text = rest_;
    const std::size_t before = value.size();
    const bool closed = take_tag_end(rest_, value);
    if (value.find(game_start, before) != std::string::npos && skip_to_next_game(text)) {
      return false;
    }
    if (closed) return true;
    if (!next_line() || rest_.empty() || rest_.starts_with('[')) break;
    value += '\n';
  }
  if (rest_.starts_with(game_start)) return !skip_to_next_game(rest_);
  damage("a tag is malformed");
  return true;
}

bool PgnReader::skip_to_next_game(std::string_view text) {
  const std::size_t start = text.find(game_start);
  if (start == std::string_view::npos) return false;
  rest_ = text.substr(start);
  game_.fault = cut_off_reason;
  return true;
}

bool PgnReader::read_word() {
  begin_game();
  after_blank_line_ = false;
  in_moves_ = true;
  if (take_move_number(rest_)) return true;
  const bool star = rest_.starts_with('*');
  if (star) rest_.remove_prefix(1);
  const std::string_view word = star ? "*" : take_pgn_word(rest_);
  if (variation_depth_ > 0) return true;
  game_.terminator = pgn_result(word);
  if (!game_.terminator.empty()) return false;
  if (!names_a_move(word)) return true;
  if (!game_.moves.empty()) {
    game_.moves += ' ';
    game_.comments += '\n';
  }
  game_.moves += word;
  return true;
}

/// Called at the start of a comment and of each of its later lines.
bool PgnReader::read_comment() {
  const std::size_t end = rest_.find('}');
  std::string_view probe = rest_;
  const std::string_view tag = take_tag_start(probe);
  if (!tag.empty() && end == std::string_view::npos && (after_blank_line_ || tag == "Event")) {
    in_comment_ = false;
    if (begun_) damage(after_blank_line_ ? "a comment is never closed" : cut_off_reason);
    return !begun_;
  }
  if (end == std::string_view::npos && begun_ && rest_.ends_with("\"]") && skip_to_next_game(rest_))
    return false;
  add_comment(rest_.substr(0, end));
  in_comment_ = end == std::string_view::npos;
  rest_.remove_prefix(in_comment_ ? rest_.size() : end + 1);
  return true;
}

void PgnReader::add_comment(std::string_view text) {
  if (variation_depth_ > 0 || game_.moves.empty()) return;
  if (!game_.comments.empty() && game_.comments.back() != '\n') game_.comments += ' ';
  game_.comments += text;
}

void PgnReader::begin_game() {
  if (std::exchange(begun_, true)) return;
  ++game_.number;
  game_.line = lines_.number();
}

void PgnReader::damage(std::string_view fault) {
  if (game_.fault.empty()) game_.fault = fault;
}

void PgnReader::finish_game() {
  if (variation_depth_ > 0) damage("a variation is never closed");
  const auto is_plain = [](char c) { return c != '\0' && c != '\\'; };
  for (auto& [name, value] : game_.tags) {
    if (std::ranges::all_of(value, is_plain)) continue;
    unescape_tag(value, !game_.tag("EventId").empty());
    value = valid_utf8(value);
  }
}

}  // namespace tiaojia::arena
