#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/commands.hpp"

// What an engine says to a client, in UGI or UCI. Lines are written without their newline.
namespace tiaojia::protocol {

struct Id {
  std::string key;  // name or author
  std::string value;
};
struct OptionDeclaration {
  std::string name;
  std::string type;  // check, spin, combo, string or button
  std::string default_value{};
  std::optional<std::int64_t> min{}, max{};
  std::vector<std::string> choices{};
};
struct HandshakeDone {
  Dialect dialect = Dialect::ugi;
};
struct ReadyOk {};
// For the side to move. A mate at distance 0 means that it has lost.
struct Score {
  bool mate = false;  // then `value` is the distance, negative for the loser; otherwise centipieces
  std::int64_t value = 0;
  bool operator==(const Score&) const = default;
};
// A search that left its window knows only that the score is at least, or at most, so much.
enum class ScoreBound { exact, lower, upper };
struct Info {
  std::optional<std::int64_t> depth{}, seldepth{}, multipv{};
  std::optional<Score> score{};
  std::optional<std::int64_t> nodes{}, nps{}, hashfull{}, tbhits{}, time{};
  std::vector<std::string> pv{};
  std::string text{};  // of `info string`
  ScoreBound bound = ScoreBound::exact;
};
constexpr std::string_view no_move = "(none)";
struct BestMove {
  std::string move;  // as the engine wrote it: empty if it wrote none
  std::string ponder{};
};
struct Response {
  std::string text;
};
struct Unrecognised {};

using Reply = std::variant<Unrecognised, Id, OptionDeclaration, HandshakeDone, ReadyOk, Info,
                           BestMove, Response>;

// Engines print all sorts of things, so this never fails: it skips what it cannot read.
Reply parse_reply(std::string_view line);

std::string to_line(const Id& id);
std::string to_line(const OptionDeclaration& option);
std::string to_line(const HandshakeDone& done);
std::string to_line(const Info& info);
std::string to_line(const BestMove& best);
std::string to_line(const Response& response);

}  // namespace tiaojia::protocol
