#include "protocol/commands.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "protocol/words.hpp"

namespace tiaojia::protocol {
namespace {

struct GoNumber {
  std::string_view ugi;
  std::string_view uci;
  std::optional<std::int64_t> Go::* field;
};

constexpr std::array<GoNumber, 10> go_numbers{{{"p1time", "wtime", &Go::p1time},
                                               {"p2time", "btime", &Go::p2time},
                                               {"p1inc", "winc", &Go::p1inc},
                                               {"p2inc", "binc", &Go::p2inc},
                                               {"movestogo", "movestogo", &Go::movestogo},
                                               {"movetime", "movetime", &Go::movetime},
                                               {"depth", "depth", &Go::depth},
                                               {"nodes", "nodes", &Go::nodes},
                                               {"mate", "mate", &Go::mate},
                                               {"perft", "perft", &Go::perft}}};

void note_skipped(std::string& skipped, std::string_view words) {
  if (!words.empty()) skipped.append(skipped.empty() ? "" : " ").append(words);
}

Go read_go(Words& words, std::string& skipped) {
  Go go;
  bool in_moves = false;
  while (!words.done()) {
    const auto number = std::ranges::find_if(go_numbers, [&](const GoNumber& candidate) {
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
      note_skipped(skipped, words.next());
    }
  }
  return go;
}

SetPosition read_position(Words& words, std::string& skipped) {
  // A word with a digit may be a move or a FEN, and without it the position would be another.
  const auto skip_to = [&](std::initializer_list<std::string_view> keywords) {
    const std::string_view unknown = words.until(keywords);
    note_skipped(skipped, unknown);
    return unknown.find_first_of("0123456789") == std::string_view::npos;
  };
  SetPosition position;
  const std::string_view first = words.peek();
  if (!skip_to({"startpos", "fen"}) || words.done()) {
    throw ProtocolError("position needs startpos or fen, not " + quote(first));
  }
  if (words.accept("fen")) {
    position.fen = words.until({"moves"});
  } else {
    words.next();
    if (const std::string_view second = words.peek(); !skip_to({"moves"})) {
      throw ProtocolError("expected moves after startpos, not " + quote(second));
    }
  }
  words.accept("moves");
  position.moves = words.rest_as_words();
  return position;
}

SetOption read_setoption(Words& words, std::string& skipped) {
  SetOption option;
  note_skipped(skipped, words.until({"name"}));
  if (words.accept("name")) option.name = words.until({"value"});
  if (option.name.empty()) throw ProtocolError("expected setoption name NAME value VALUE");
  words.accept("value");
  option.value = words.rest();
  return option;
}

// Those of UGI and UCI. Nothing, and no word is taken, if the next one is none of them.
std::optional<Command> read_standard_command(Words& words, std::string& skipped) {
  if (words.accept("position")) return read_position(words, skipped);
  if (words.accept("go")) return read_go(words, skipped);
  if (words.accept("isready")) return IsReady{};
  if (words.accept("query")) return Query{std::string(words.next()), std::string(words.rest())};
  if (words.accept("ugi")) return Handshake{Dialect::ugi};
  if (words.accept("uci")) return Handshake{Dialect::uci};
  if (words.accept("uginewgame")) return NewGame{Dialect::ugi};
  if (words.accept("ucinewgame")) return NewGame{Dialect::uci};
  if (words.accept("setoption")) return read_setoption(words, skipped);
  if (words.accept("stop")) return Stop{};
  if (words.accept("ponderhit")) return PonderHit{};
  if (words.accept("quit")) return Quit{};
  if (!words.accept("debug") && !words.accept("register")) return {};
  words.rest();
  return Blank{};
}

// Ours count only as a line's first word, or a mistyped `position` would play on with its `moves`.
std::optional<Command> read_own_command(Words& words) {
  if (words.done()) return Blank{};
  if (words.accept("moves")) return PlayMoves{words.rest_as_words()};
  if (words.accept("d")) return Display{};
  if (words.accept("help")) return Help{};
  return {};
}

void append_moves(std::string& line, std::string_view keyword,
                  const std::vector<std::string>& moves) {
  if (!moves.empty()) line.append(" ").append(keyword);
  for (const std::string& move : moves) line.append(" ").append(move);
}

}  // namespace

ParsedLine parse_line(std::string_view line) {
  Words words(line);
  const std::string_view first = words.peek();
  std::string skipped;
  std::optional<Command> command = read_own_command(words);
  while (!command && !words.done()) {
    const std::string_view verb = words.peek();
    try {
      command = read_standard_command(words, skipped);
    } catch (const ProtocolError& error) {
      return {Malformed{std::string(verb), error.what()}};
    }
    if (!command) note_skipped(skipped, words.next());
  }
  if (!command) {
    return {Malformed{std::string(first), "unknown command " + quote(first) + "; try help"}};
  }
  note_skipped(skipped, words.rest());
  return {std::move(*command), std::move(skipped)};
}

Command parse_command(std::string_view line) { return parse_line(line).command; }

std::string to_line(const Handshake& handshake) {
  return handshake.dialect == Dialect::ugi ? "ugi" : "uci";
}

std::string to_line(const NewGame& new_game) {
  return to_line(Handshake{new_game.dialect}) + "newgame";
}

std::string to_line(const SetOption& option) {
  return "setoption name " + option.name + (option.value.empty() ? "" : " value " + option.value);
}

std::string to_line_with_value(const SetOption& option) {
  return to_line(option) + (option.value.empty() ? " value" : "");
}

std::string to_line(const SetPosition& position) {
  std::string line = position.fen ? "position fen " + *position.fen : "position startpos";
  append_moves(line, "moves", position.moves);
  return line;
}

std::string to_line(const Go& go, Dialect dialect) {
  std::string line = "go";
  line.reserve(96);
  std::array<char, 24> digits{' '};
  if (go.ponder) line += " ponder";
  for (const GoNumber& number : go_numbers) {
    if (const auto& value = go.*number.field) {
      (line += ' ') += dialect == Dialect::ugi ? number.ugi : number.uci;
      line.append(digits.data(),
                  std::to_chars(&digits[1], &digits.back(), *value).ptr - digits.data());
    }
  }
  if (go.infinite) line += " infinite";
  append_moves(line, "searchmoves", go.searchmoves);
  return line;
}

}  // namespace tiaojia::protocol
