#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "arena/formats/pgn_reader.hpp"
#include "arena/formats/portable_game.hpp"

namespace tiaojia::arena {

/// What a PGN game's tags mean to us. It points into the game.
struct PgnFacts {
  explicit PgnFacts(const PgnGame& game);

  /// Why the game cannot be used; if this is not empty, the rest may be incomplete.
  std::string_view fault;
  std::string_view unreadable;  ///< The value that could not be read, if any.
  std::string event;
  std::string_view event_uid;  ///< Empty unless we wrote the game.
  std::int64_t number = 0;
  std::int64_t pair = 0;
  Identity variant;
  Identity p1;
  Identity p2;
  GameResult result = GameResult::draw;
  EndReason reason = EndReason::unknown;
  std::string_view opening;
  /// Equal for games of an event that may form a pair; 0 if unknown.
  std::uint64_t opening_key = 0;
};

ParsedGame parsed_game(const PgnGame& game);

/// A referee's move may be "3" or "(1,2)", which PGN cannot hold. In a game with the tag
/// EscapedMoves, each move starts with m. Bytes other than letters, digits, '-' and ',' become _XX.
std::string escaped_move(std::string_view move);
/// The game's moves, with escaped_move() undone.
std::string exact_moves(const PgnGame& game);

/// Whether the tag stands for a member of PortableGame, and so is never among a record's `tags`.
bool is_reserved_tag(std::string_view name);

}  // namespace tiaojia::arena
