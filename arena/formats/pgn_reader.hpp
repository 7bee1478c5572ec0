#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arena/formats/line_reader.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// One game as a PGN file gives it, in UTF-8. No rules are applied, so it may be of any game.
struct PgnGame {
  std::int64_t number = 0;  ///< Its place in the file, from 1.
  std::int64_t line = 0;    ///< Where it starts.
  NamedValues tags;
  /// The main line, separated by single spaces, without numbers, glyphs or variations.
  std::string moves;
  /// One line for each move, which holds the comments that follow it.
  std::string comments;
  /// "1-0", "0-1", "1/2-1/2" or "*"; empty if the moves end without one.
  std::string_view terminator;
  /// What is wrong with a damaged game; empty for a sound one.
  std::string_view fault;

  /// Ignores the name's letter case. Empty if there is no such tag.
  std::string_view tag(std::string_view name) const;
};

/// Whether two tag names are the same but for letter case.
bool same_tag(std::string_view a, std::string_view b);

/// "1-0", "0-1", "1/2-1/2" or "*" for any usual spelling of these, and otherwise nothing.
std::string_view pgn_result(std::string_view word);

/// Takes "12." or "12...", which a move may follow without a blank.
bool take_move_number(std::string_view& text);

/// Whether the word, written as a move, would be read back as that move.
bool is_pgn_move(std::string_view word);
bool is_pgn_tag_name(std::string_view word);

/// Reads games one at a time, in bounded memory. Damage to a game does not spread to the next.
class PgnReader {
 public:
  explicit PgnReader(LineReader& lines) : lines_(lines) {}

  /// Null at the end. The game lasts until the next call. Throws only for input that cannot be
  /// read or is past a limit.
  const PgnGame* next();

 private:
  /// False at the end.
  bool read_game();
  bool next_line();
  /// These return false when the game has ended.
  bool read_line();
  bool read_tag();
  bool read_word();
  bool read_comment();
  bool read_tag_value(std::string& value);
  /// If `text`, the rest of the line, holds the start of another game, skips to that game.
  bool skip_to_next_game(std::string_view text);
  void add_comment(std::string_view text);
  void begin_game();
  void damage(std::string_view fault);
  void finish_game();

  LineReader& lines_;
  std::string_view rest_;  ///< The unread part of the current line.
  const char* line_start_ = nullptr;
  bool after_blank_line_ = false;
  bool line_is_blank_ = false;

  PgnGame game_;
  PgnGame held_;  ///< The previous game, while `game_` is read ahead.
  bool is_ahead_ = false;
  bool runs_into_next_ = false;  ///< The game ended with neither a result nor a blank line.
  bool begun_ = false;
  bool in_moves_ = false;
  bool in_comment_ = false;
  std::size_t variation_depth_ = 0;
  std::size_t game_bytes_ = 0;
};

}  // namespace tiaojia::arena
