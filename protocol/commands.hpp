#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// What a client says to an engine, in UGI or UCI. Lines are written without their newline.
namespace tiaojia::protocol {

enum class Dialect { ugi, uci };

struct Handshake {
  Dialect dialect = Dialect::ugi;
};
struct IsReady {};
struct NewGame {
  Dialect dialect = Dialect::ugi;
};
struct SetOption {
  std::string name;
  std::string value;
};
struct SetPosition {
  std::optional<std::string> fen;  // none for startpos
  std::vector<std::string> moves;
};
struct PlayMoves {
  std::vector<std::string> moves;
};
// Times are in milliseconds.
struct Go {
  std::optional<std::int64_t> p1time{}, p2time{}, p1inc{}, p2inc{};
  std::optional<std::int64_t> movestogo{}, movetime{}, depth{}, nodes{}, perft{};
  bool infinite = false;
  bool ponder = false;
  std::vector<std::string> searchmoves{};
  std::optional<std::int64_t> mate{};  // in moves
};
struct Stop {};
struct PonderHit {};
struct Quit {};
struct Query {
  std::string topic;
  std::string argument;
};
struct Display {};
struct Help {};
// An empty line, or UCI's `debug` and `register`, which ask nothing of these engines.
struct Blank {};

// A line that could not be read. `verb` lets an engine still give the answer that is awaited.
struct Malformed {
  std::string verb;
  std::string problem;
};

using Command = std::variant<Blank, Handshake, IsReady, NewGame, SetOption, SetPosition, PlayMoves,
                             Go, Stop, PonderHit, Quit, Query, Display, Help, Malformed>;

// As UCI asks, unknown words are skipped and the rest of the line is read.
struct ParsedLine {
  Command command;
  std::string skipped{};  // those words, for a remark
};
ParsedLine parse_line(std::string_view line);
Command parse_command(std::string_view line);

std::string to_line(const Handshake& handshake);
std::string to_line(const NewGame& new_game);
// Without a value it presses a button: `setoption name Book`.
std::string to_line(const SetOption& option);
// Without a value it sets an empty one: `setoption name Book value`.
std::string to_line_with_value(const SetOption& option);
std::string to_line(const SetPosition& position);
std::string to_line(const Go& go, Dialect dialect);

}  // namespace tiaojia::protocol
