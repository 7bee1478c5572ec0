#include "protocol/commands.hpp"

#include <algorithm>
#include <array>

#include "protocol/words.hpp"

namespace tiaojia::protocol {
namespace {

struct GoNumber {
  std::string_view ugi;
  std::string_view uci;
  std::optional<std::int64_t> Go::* field;
};

constexpr std::array<GoNumber, 9> go_numbers{{{"p1time", "wtime", &Go::p1time},
                                              {"p2time", "btime", &Go::p2time},
                                              {"p1inc", "winc", &Go::p1inc},
                                              {"p2inc", "binc", &Go::p2inc},
                                              {"movestogo", "movestogo", &Go::movestogo},
                                              {"movetime", "movetime", &Go::movetime},
                                              {"depth", "depth", &Go::depth},
                                              {"nodes", "nodes", &Go::nodes},
                                              {"perft", "perft", &Go::perft}}};

Go read_go(Words& words) {
  Go go;
  bool in_moves = false;
  while (!words.done()) {
    const auto* number = std::ranges::find_if(go_numbers, [&](const GoNumber& candidate) {
      return words.accept(candidate.ugi) || words.accept(candidate.uci);
    });
    if (number != go_numbers.end()) {
      const std::string_view text = words.next();
      go.*number->field = parse_integer(text);
      if (!(go.*number->field)) {
        throw ProtocolError("go " + std::string(number->ugi) + " needs a whole number, not " +
                            quote(text));
      }
    } else if (words.accept("infinite")) {
      go.infinite = true;
    } else if (words.accept("ponder")) {
      go.ponder = true;
    } else if (words.accept("searchmoves")) {
      in_moves = true;
    } else if (in_moves) {
      go.searchmoves.emplace_back(words.next());
    } else {
      throw ProtocolError("go has no parameter " + quote(words.next()));
    }
  }
  return go;
}

SetPosition read_position(Words& words) {
  SetPosition position;
  if (words.accept("fen")) {
    position.fen = words.until({"moves"});
  } else if (!words.accept("startpos")) {
    throw ProtocolError("position needs startpos or fen, not " + quote(words.peek()));
  }
  if (!words.done() && !words.accept("moves")) {
    throw ProtocolError("expected moves after startpos, not " + quote(words.peek()));
  }
  position.moves = words.rest_as_words();
  return position;
}

SetOption read_setoption(Words& words) {
  SetOption option;
  if (words.accept("name")) option.name = words.until({"value"});
  if (option.name.empty()) throw ProtocolError("expected setoption name NAME value VALUE");
  words.accept("value");
  option.value = words.rest();
  return option;
}

Command read_command(Words& words) {
  if (words.done()) return Blank{};
  if (words.accept("position")) return read_position(words);
  if (words.accept("go")) return read_go(words);
  if (words.accept("isready")) return IsReady{};
  if (words.accept("query")) return Query{std::string(words.next()), std::string(words.rest())};
  if (words.accept("ugi")) return Handshake{Dialect::ugi};
  if (words.accept("uci")) return Handshake{Dialect::uci};
  if (words.accept("uginewgame")) return NewGame{Dialect::ugi};
  if (words.accept("ucinewgame")) return NewGame{Dialect::uci};
  if (words.accept("setoption")) return read_setoption(words);
  if (words.accept("moves")) return PlayMoves{words.rest_as_words()};
  if (words.accept("stop")) return Stop{};
  if (words.accept("ponderhit")) return PonderHit{};
  if (words.accept("quit")) return Quit{};
  if (words.accept("d")) return Display{};
  if (words.accept("help")) return Help{};
  throw ProtocolError("unknown command " + quote(words.peek()) + "; try help");
}

void append_moves(std::string& line, std::string_view keyword,
                  const std::vector<std::string>& moves) {
  if (!moves.empty()) line.append(" ").append(keyword);
  for (const std::string& move : moves) line.append(" ").append(move);
}

}  // namespace

Command parse_command(std::string_view line) {
  Words words(line);
  const std::string_view verb = words.peek();
  try {
    return read_command(words);
  } catch (const ProtocolError& error) {
    return Malformed{std::string(verb), error.what()};
  }
}

std::string to_line(const Handshake& handshake) {
  return handshake.dialect == Dialect::ugi ? "ugi" : "uci";
}

std::string to_line(const NewGame& new_game) {
  return to_line(Handshake{new_game.dialect}) + "newgame";
}

std::string to_line(const SetOption& option) {
  return "setoption name " + option.name + (option.value.empty() ? "" : " value " + option.value);
}

std::string to_line(const SetPosition& position) {
  std::string line = position.fen ? "position fen " + *position.fen : "position startpos";
  append_moves(line, "moves", position.moves);
  return line;
}

std::string to_line(const Go& go, Dialect dialect) {
  std::string line = "go";
  if (go.ponder) line += " ponder";
  for (const GoNumber& number : go_numbers) {
    if (const auto& value = go.*number.field) {
      line.append(" ").append(dialect == Dialect::ugi ? number.ugi : number.uci);
      line.append(" ").append(std::to_string(*value));
    }
  }
  if (go.infinite) line += " infinite";
  append_moves(line, "searchmoves", go.searchmoves);
  return line;
}

}  // namespace tiaojia::protocol
