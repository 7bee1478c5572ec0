#include "protocol/replies.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "protocol/words.hpp"

namespace tiaojia::protocol {
namespace {

struct InfoNumber {
  std::string_view name;
  std::optional<std::int64_t> Info::* field;
};

constexpr std::size_t numbers_before_score = 3;
constexpr std::array<InfoNumber, 8> info_numbers{{{"depth", &Info::depth},
                                                  {"seldepth", &Info::seldepth},
                                                  {"multipv", &Info::multipv},
                                                  {"nodes", &Info::nodes},
                                                  {"nps", &Info::nps},
                                                  {"hashfull", &Info::hashfull},
                                                  {"tbhits", &Info::tbhits},
                                                  {"time", &Info::time}}};

Info read_info(Words& words) {
  Info info;
  bool in_pv = false;
  while (!words.done()) {
    const std::string_view word = words.next();
    const auto* number = std::ranges::find(info_numbers, word, &InfoNumber::name);
    if (number != info_numbers.end()) {
      info.*number->field = parse_integer(words.next());
      in_pv = false;
    } else if (word == "score") {
      const bool mate = words.next() == "mate";
      if (const auto value = parse_integer(words.next())) info.score = Score{mate, *value};
      in_pv = false;
    } else if (word == "string") {
      info.text = words.rest();
    } else if (word == "pv") {
      in_pv = true;
    } else if (in_pv) {
      info.pv.emplace_back(word);
    }
  }
  return info;
}

Reply read_option(Words& words) {
  if (!words.accept("name")) return Unrecognised{};
  OptionDeclaration option;
  option.name = words.until({"type"});
  words.accept("type");
  option.type = words.next();
  while (!words.done()) {
    const std::string_view key = words.next();
    const std::string_view value =
        option.type == "string" ? words.rest() : words.until({"default", "min", "max", "var"});
    if (key == "default" && value != "<empty>") option.default_value = value;
    if (key == "min") option.min = parse_integer(value);
    if (key == "max") option.max = parse_integer(value);
    if (key == "var") option.choices.emplace_back(value);
  }
  return option;
}

void append_field(std::string& line, std::string_view name, std::string_view value) {
  if (!value.empty()) line.append(" ").append(name).append(" ").append(value);
}

void append_field(std::string& line, std::string_view name, std::optional<std::int64_t> value) {
  if (value) append_field(line, name, std::to_string(*value));
}

}  // namespace

Reply parse_reply(std::string_view line) {
  Words words(line);
  if (words.accept("info")) return read_info(words);
  if (words.accept("bestmove")) {
    BestMove best{std::string(words.next())};
    if (words.accept("ponder")) best.ponder = words.next();
    return best;
  }
  if (words.accept("readyok")) return ReadyOk{};
  if (words.accept("response")) return Response{std::string(words.rest())};
  if (words.accept("option")) return read_option(words);
  if (words.accept("id")) return Id{std::string(words.next()), std::string(words.rest())};
  if (words.accept("ugiok")) return HandshakeDone{Dialect::ugi};
  if (words.accept("uciok")) return HandshakeDone{Dialect::uci};
  return Unrecognised{};
}

std::string to_line(const Id& id) { return "id " + id.key + " " + id.value; }

std::string to_line(const OptionDeclaration& option) {
  std::string line = "option name " + option.name + " type " + option.type;
  const bool shows_empty = option.default_value.empty() && option.type == "string";
  append_field(line, "default", shows_empty ? "<empty>" : option.default_value);
  append_field(line, "min", option.min);
  append_field(line, "max", option.max);
  for (const std::string& choice : option.choices) append_field(line, "var", choice);
  return line;
}

std::string to_line(const HandshakeDone& done) { return to_line(Handshake{done.dialect}) + "ok"; }

std::string to_line(const Info& info) {
  std::string line = "info";
  const auto append_numbers = [&](std::span<const InfoNumber> numbers) {
    for (const InfoNumber& number : numbers) append_field(line, number.name, info.*number.field);
  };
  append_numbers(std::span(info_numbers).first(numbers_before_score));
  if (info.score)
    append_field(line, info.score->mate ? "score mate" : "score cp", info.score->value);
  append_numbers(std::span(info_numbers).subspan(numbers_before_score));
  if (!info.pv.empty()) line += " pv";
  for (const std::string& move : info.pv) line.append(" ").append(move);
  // A message may quote a user's text, which must not start a line of its own.
  std::string text(Words(info.text).rest());
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  append_field(line, "string", text);
  return line;
}

std::string to_line(const BestMove& best) {
  std::string line = "bestmove " + best.move;
  append_field(line, "ponder", best.ponder);
  return line;
}

std::string to_line(const Response& response) {
  return response.text.empty() ? "response" : "response " + response.text;
}

}  // namespace tiaojia::protocol
