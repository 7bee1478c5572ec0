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

// The fields of UCI that are not kept. They only end a `pv`.
constexpr std::array<std::string_view, 7> other_info_fields{
    "currmove", "currmovenumber", "currline", "refutation", "cpuload", "sbhits", "wdl"};

Info read_info(Words& words) {
  Info info;
  std::string_view field;
  while (!words.done()) {
    const std::string_view word = words.next();
    const auto number = std::ranges::find(info_numbers, word, &InfoNumber::name);
    if (number != info_numbers.end()) {
      info.*number->field = parse_integer(words.next());
      field = word;
    } else if (word == "score" || word == "pv" ||
               std::ranges::count(other_info_fields, word) != 0) {
      field = word;
    } else if (word == "lowerbound" || word == "upperbound") {
      info.bound = word == "lowerbound" ? ScoreBound::lower : ScoreBound::upper;
    } else if (word == "string") {
      info.text = words.rest();
    } else if (field == "pv") {
      info.pv.emplace_back(word);
    } else if (field == "score") {
      if (const auto value = parse_integer(words.peek())) {
        info.score = Score{word == "mate", *value};
        field = {};
      }
    }
  }
  return info;
}

using Keywords = std::initializer_list<std::string_view>;

bool is_next(const Words& words, Keywords keywords) {
  return std::ranges::any_of(
      keywords, [&](std::string_view word) { return same_ignoring_case(words.peek(), word); });
}

// A name may hold the word `type`, so it ends at the first one that a whole declaration follows.
std::string_view read_option_name(Words& words) {
  const char* const start = words.peek().data();
  const char* end = start;
  for (Words scan = words; !scan.done();) {
    Words ahead = scan;
    if (ahead.accept("type") && is_next(ahead, {"check", "spin", "combo", "string", "button"})) {
      ahead.next();
      if (ahead.done() || is_next(ahead, {"default", "min", "max", "var"})) {
        words = scan;
        return {start, end};
      }
    }
    const std::string_view word = scan.next();
    end = word.data() + word.size();
  }
  return words.until({"type"});
}

// The text up to the next keyword. A keyword with no value after it is the value itself.
std::string_view read_option_value(Words& words, Keywords keywords) {
  Words ahead = words;
  const std::string_view first = ahead.next();
  if (!ahead.done() && !is_next(ahead, keywords)) return words.until(keywords);
  words = ahead;
  return first;
}

Reply read_option(Words& words) {
  if (!words.accept("name")) return Unrecognised{};
  OptionDeclaration option;
  option.name = read_option_name(words);
  words.accept("type");
  option.type = words.next();
  bool has_default = false;
  while (!words.done()) {
    const std::string_view key = words.next();
    has_default = has_default || key == "default";
    const std::string_view value = option.type == "string" ? words.rest()
                                   : option.type != "combo"
                                       ? words.until({"default", "min", "max", "var"})
                                   : has_default ? read_option_value(words, {"var"})
                                                 : read_option_value(words, {"default", "var"});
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
    // The first word of a sentence must not pass for the move.
    BestMove best{std::string(words.until({"ponder"}))};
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
  if (info.score) {
    append_field(line, info.score->mate ? "score mate" : "score cp", info.score->value);
    if (info.bound == ScoreBound::lower) line += " lowerbound";
    if (info.bound == ScoreBound::upper) line += " upperbound";
  }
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
