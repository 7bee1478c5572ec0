#include "arena/formats/game_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <streambuf>
#include <tuple>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/csv.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/skipped_games.hpp"

namespace tiaojia::arena {
namespace {

using GameVisitor = std::function<void(ParsedGame&, std::int64_t line)>;

void read_pgn_games(LineReader& lines, const GameVisitor& visit) {
  PgnReader reader(lines);
  while (const PgnGame* game = reader.next()) {
    ParsedGame parsed = parsed_game(*game);
    visit(parsed, game->line);
  }
}

void read_json_games(LineReader& lines, const GameVisitor& visit) {
  for (std::string_view line; lines.next(line);) {
    if (trimmed(line).empty()) continue;
    ParsedGame parsed = parse_json_line(line);
    visit(parsed, lines.number());
  }
}

/// The lines as a stream for the JSON parser, which has no limits of its own. Objects that follow
/// one another, as jq prints them, become an array.
class JsonArrayInput : public std::streambuf {
 public:
  JsonArrayInput(LineReader& lines, bool is_array) : lines_(lines), is_array_(is_array) {}
  void begin_game() { game_bytes_ = 0; }
  bool has_ended() const { return has_ended_; }

 private:
  int_type underflow() override {
    std::string_view line;
    has_ended_ = !lines_.next(line);
    if (has_ended_) return traits_type::eof();
    game_bytes_ += line.size();
    if (game_bytes_ > max_game_bytes)
      lines_.fail(fmt::format("the game is longer than the limit of {} MB", max_game_megabytes));
    line_ = is_array_ ? "" : line_.empty() ? "[" : line.starts_with('{') ? "," : "";
    line_.append(line) += lines_.ending().empty() ? ' ' : '\n';
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return traits_type::to_int_type(line_[0]);
  }

  LineReader& lines_;
  bool is_array_;
  bool has_ended_ = false;
  std::string line_;
  std::size_t game_bytes_ = 0;
};

/// An array of games, or games that are spread over several lines. Only one is held at a time.
void read_json_text(LineReader& lines, bool is_array, const GameVisitor& visit) {
  using Step = nlohmann::json::parse_event_t;
  JsonArrayInput buffer(lines, is_array);
  std::istream input(&buffer);
  std::int64_t first_line = 1;
  std::size_t steps_in_game = 0;
  const auto take = [&](int depth, Step step, const nlohmann::json& value) {
    if (depth == 0) return true;
    if (++steps_in_game > 2 * max_json_values) lines.fail(too_many_values_reason);
    if (depth > 1) return true;
    if (step == Step::object_start) {
      first_line = lines.number();
      buffer.begin_game();
      return true;
    }
    if (step != Step::object_end) lines.fail("a game in JSON must be an object");
    ParsedGame parsed = parse_json_game(value);
    visit(parsed, first_line);
    steps_in_game = 0;
    return false;
  };
  try {
    std::ignore = nlohmann::json::parse(input, take);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    if (!buffer.has_ended())
      lines.fail(printable(trimmed(cause.substr(cause.find(": ") + 1)), 200));
    ParsedGame torn{{}, torn_file_reason};
    if (is_array || steps_in_game > 0) visit(torn, first_line);
  }
}

/// A PGN file may start with a comment in braces, and its tags start with a name.
bool starts_json_text(std::string_view line, std::string_view file_name) {
  if (file_name.ends_with(".pgn")) return false;
  if (line == "{") return file_name.ends_with(".json") || file_name.ends_with(".jsonl");
  const std::string_view rest = trimmed(line.substr(1));
  return line.starts_with('[') && (rest.empty() || rest.starts_with('{') || rest == "]");
}

/// The separator with which the line is our CSV header, if there is one.
std::optional<char> header_separator(std::string_view line) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<std::string_view> cells = split_at(line, std::string{separator, '"'});
    const auto columns = our_columns({cells.begin(), cells.end()});
    const auto has = [&](std::string_view name) { return std::ranges::count(columns, name) > 0; };
    if (has("p1") && has("p2") && has("result")) return separator;
  }
  return std::nullopt;
}

void read_csv_games(LineReader& lines, char separator, const GameVisitor& visit) {
  std::vector<std::string> header;
  std::vector<std::string_view> columns;
  read_csv(lines, separator, [&](std::vector<std::string>& cells, std::int64_t line) {
    if (header.empty()) columns = our_columns(header = cells);
    if (cells == header) {
      for (const std::string_view name : columns) {
        if (!name.empty() && std::ranges::count(columns, name) > 1)
          lines.fail(fmt::format("the header has the column {} twice", name));
      }
      return;
    }
    if (std::ranges::all_of(cells, &std::string::empty)) return;
    const bool cut_off = cells.size() < header.size() && lines.ending().empty();
    ParsedGame parsed = cut_off ? ParsedGame{{}, torn_file_reason} : parse_csv_row(columns, cells);
    const auto may_be_rows = [&](const std::string& cell) {
      return cell.find_first_of("\r\n") != std::string::npos &&
             std::ranges::count(cell, separator) + 1 >= std::ssize(header);
    };
    if (parsed.game.event_uid.empty() && std::ranges::any_of(cells, may_be_rows)) {
      throw std::runtime_error(fmt::format("{}:{}: stray quotes join this row and line {} into one",
                                           lines.name(), line, lines.number()));
    }
    visit(parsed, line);
  });
}

}  // namespace

void read_game_file(LineReader& lines, const GameVisitor& visit) {
  std::int64_t place = 0;
  const GameVisitor number_and_visit = [&](ParsedGame& parsed, std::int64_t line) {
    // A file with such results uses its own code, so its 1 and 0 might be read for the wrong side.
    if (parsed.fault == no_result_reason && (parsed.value == "2" || parsed.value == "-1")) {
      throw std::runtime_error(fmt::format(
          "{}:{}: the result '{}' is not player 1's score; write results as 1-0, 1/2-1/2 and 0-1",
          lines.name(), line, parsed.value));
    }
    ++place;
    if (parsed.game.event_uid.empty()) parsed.game.record.number = place;
    visit(parsed, line);
  };
  const std::string name = lower_case(lines.name());
  const bool named_csv = name.ends_with(".csv") || name.ends_with(".tsv");
  for (std::string_view line; lines.next(line);) {
    line = trimmed(line);
    if (line.empty()) continue;
    const bool is_json = name.ends_with(".jsonl") ||
                         (line.starts_with('{') && trimmed(line.substr(1)).starts_with('"'));
    const bool is_tag = line.starts_with('[');
    const auto separator = is_json || is_tag ? std::nullopt : header_separator(line);
    // A spreadsheet may have a title above its header.
    if (named_csv && !is_json && !is_tag && !separator) continue;
    lines.put_back();
    if (starts_json_text(line, name))
      return read_json_text(lines, line[0] == '[', number_and_visit);
    if (is_json) return read_json_games(lines, number_and_visit);
    if (separator) return read_csv_games(lines, *separator, number_and_visit);
    return read_pgn_games(lines, number_and_visit);
  }
  if (named_csv) {
    throw std::runtime_error(
        lines.name() +
        " has no header with the columns p1, p2 and result, or White, Black and Result");
  }
}

}  // namespace tiaojia::arena
