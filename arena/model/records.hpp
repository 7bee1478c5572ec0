#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What the database holds, as plain values. An `id` means something only within one database.
namespace tiaojia::arena {

using RowId = std::int64_t;
using Words = std::vector<std::string>;
using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// Stored as its number, which is player 1's score in half points.
enum class GameResult : std::uint8_t { p2win = 0, draw = 1, p1win = 2 };

/// Stored as its number. Only an imported game, or one of a referee program, has an unknown reason.
enum class EndReason : std::uint8_t {
  unknown = 0,
  captured = 1,
  blocked = 2,
  repetition = 3,
  ply_limit = 4,
  adjudication = 5,
  time = 6,
  illegal_move = 7,
  crash = 8,
  stall = 9,
};

/// The words of the `results` view: "p1win", "ply-limit".
std::string_view name_of(GameResult result);
std::string_view name_of(EndReason reason);
std::optional<EndReason> end_reason_named(std::string_view name);

/// "1-0", "1/2-1/2" or "0-1".
std::string_view score_text(GameResult result);

constexpr bool is_forfeit(EndReason reason) { return reason >= EndReason::time; }

/// How a game ended.
struct Ruling {
  GameResult result;
  EndReason reason;
  std::string detail{};  ///< See GameRecord.
};

/// `side` is 0 for player 1.
constexpr GameResult loss_for(int side) {
  return side == 0 ? GameResult::p2win : GameResult::p1win;
}

/// The present moment as it is stored: "2026-01-31T09:30:00Z".
std::string utc_now();

/// Two records are one player when `name` and `fingerprint` agree.
struct PlayerRecord {
  RowId id = 0;
  std::string name{};
  /// Set by the store and shown everywhere: the name, or `name#2` if another player has that.
  std::string label{};
  /// A digest of version, options, limits and files; empty for a player known by name only.
  std::string fingerprint{};
  std::string version{};
  std::string command{};  ///< As it would be typed in a shell.
  std::string options{};  ///< A JSON object, or empty.
  std::string limits{};   ///< As on the command line: "tc=2+0.02 timemargin=0".
};

/// Two records are one variant when `name` and `fingerprint` agree.
struct VariantRecord {
  RowId id = 0;
  std::string name{};
  std::string label{};  ///< Set by the store, like a player's.
  /// A digest of the rules, without titles or drawing hints, or of a referee. Empty if neither is
  /// known.
  std::string fingerprint{};
  /// A variant file that needs no other; empty for a game whose rules we lack, such as chess.
  std::string definition{};
};

/// The share of an event that holds pairs `index`, `index + count`, and so on.
struct Shard {
  int index = 1;
  int count = 1;

  bool holds(std::int64_t pair) const { return (pair - 1) % count == index - 1; }
  bool operator==(const Shard&) const = default;
};

/// What is known of one move. Scores are the mover's own, from its side.
struct MoveStats {
  std::optional<std::int64_t> micros{};  ///< Time taken.
  std::optional<std::int64_t> depth{};
  std::optional<std::int64_t> nodes{};
  std::optional<std::int64_t> score{};     ///< In hundredths of a piece.
  std::optional<std::int64_t> mate{};      ///< Plies to the end; negative for a loss.
  std::optional<std::int64_t> clock_ms{};  ///< Left after the move, increment included.

  bool operator==(const MoveStats&) const = default;
};

/// The part of a game that ratings need. It is stored apart from the moves, and is quick to scan.
struct GameSummary {
  RowId id = 0;  ///< Grows in the order of storing.
  RowId event = 0;
  /// From 1: its place in the schedule, or in a foreign file. With the event, the game's identity.
  std::int64_t number = 0;
  /// Games of one event with the same pair share an opening, sides swapped. 0 if not known.
  std::int64_t pair = 0;
  RowId variant = 0;
  RowId p1 = 0;
  RowId p2 = 0;
  GameResult result = GameResult::draw;
  EndReason reason = EndReason::unknown;
  /// Set by the store: line_hash(opening, moves).
  std::uint64_t line = 0;
};

struct GameRecord : GameSummary {
  std::int64_t round = 0;          ///< From 1; 0 if not known.
  std::string opening{};           ///< A FEN; empty for a foreign game from its usual start.
  std::string moves{};             ///< Separated by single spaces; a foreign game's are as written.
  std::vector<MoveStats> stats{};  ///< One for each move, or none.
  std::string detail{};            ///< The cause of a forfeit or adjudication, for people.
  std::string started{};           ///< See utc_now(); may be empty.
  NamedValues tags{};              ///< An imported game's other PGN tags, or Movers.
  std::string host{};              ///< Where it was played, if its run had workers.
};

/// A player's answer to one question of an exam.
struct AnswerRecord {
  std::int64_t number = 0;  ///< With the event, its identity.
  RowId player = 0;
  RowId variant = 0;
  std::string position{};  ///< The position that was asked.
  std::string move{};
  /// The reason for which this answer would have forfeited a game.
  std::optional<EndReason> fault{};
  std::string detail{};

  // The scheduler adds these, so that a worker needs no table.
  /// The move's plies to a win, or to a loss if negative; 0 for a draw, and after a fault.
  int value = 0;
  /// The opponent's possible replies. Each holds its moves until the player's next turn.
  Words replies{};
};

/// The moves must be separated by single spaces.
std::int64_t count_plies(std::string_view moves);

/// Equal for games with the same opening and moves. It is 0 exactly when there are no moves, since
/// such games are not known to be alike.
std::uint64_t line_hash(std::string_view opening, std::string_view moves);

}  // namespace tiaojia::arena
