#include "arena/formats/game_file.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "arena/base/words.hpp"
#include "arena/formats/csv.hpp"
#include "arena/formats/pgn_facts.hpp"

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

/// An array of games, or games that are spread over several lines. Only one is held at a time.
void read_json_text(LineReader& lines, const GameVisitor& visit) {
  std::string object;
  std::int64_t first_line = 0;
  std::int64_t depth = 0;
  std::int64_t open_arrays = 0;
  for (std::string_view line; lines.next(line);) {
    bool in_string = false;
    bool escaped = false;
    for (const char c : line) {
      if (depth == 0) {
        open_arrays += c == '[' ? 1 : c == ']' ? -1 : 0;
        if (std::string_view("[], \t").find(c) != std::string_view::npos) continue;
        if (c != '{') lines.fail("a game in JSON must be an object");
        first_line = lines.number();
      }
      object += c;
      if (std::exchange(escaped, in_string && !escaped && c == '\\')) continue;
      if (c == '"') in_string = !in_string;
      if (in_string) continue;
      if (c == '{') ++depth;
      if (c != '}' || --depth > 0) continue;
      ParsedGame parsed = parse_json_line(std::exchange(object, ""));
      visit(parsed, first_line);
    }
    if (in_string && !lines.ending().empty()) lines.fail("a quote is never closed");
    if (depth > 0) object += '\n';
    if (object.size() > max_game_bytes) {
      lines.fail(fmt::format("the game is longer than the limit of {} MB", max_game_megabytes));
    }
  }
  if (depth == 0 && open_arrays <= 0) return;
  ParsedGame torn{{}, "the file ends before the game does"};
  visit(torn, first_line);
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
    if (CsvColumns::from_header({cells.begin(), cells.end()})) return separator;
  }
  return std::nullopt;
}

void read_csv_games(LineReader& lines, char separator, const GameVisitor& visit) {
  std::vector<std::string> header;
  read_csv_row(lines, separator, header);
  const std::optional<CsvColumns> columns = CsvColumns::from_header(header);
  if (!columns) lines.fail("the header's quotes are malformed");
  if (const auto name = columns->repeated(); !name.empty())
    lines.fail(fmt::format("the header has the column {} twice", name));
  for (std::vector<std::string> cells; read_csv_row(lines, separator, cells);) {
    if (cells == header || std::ranges::all_of(cells, &std::string::empty)) continue;
    const bool cut_off = cells.size() < header.size() && lines.ending().empty();
    ParsedGame parsed =
        cut_off ? ParsedGame{{}, "the file ends before the game does"} : columns->parse(cells);
    const auto may_be_rows = [&](const std::string& cell) {
      return cell.find('\n') != std::string::npos &&
             std::ranges::count(cell, separator) + 1 >= std::ssize(header);
    };
    if (parsed.game.event_uid.empty() && std::ranges::any_of(cells, may_be_rows)) {
      lines.fail("two stray quotes seem to join the rows that end here into one cell");
    }
    visit(parsed, lines.number());
  }
}

}  // namespace

void read_game_file(LineReader& lines, const GameVisitor& visit) {
  std::int64_t place = 0;
  const GameVisitor number_and_visit = [&](ParsedGame& parsed, std::int64_t line) {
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
    if (starts_json_text(line, name)) return read_json_text(lines, number_and_visit);
    if (is_json) return read_json_games(lines, number_and_visit);
    if (separator) return read_csv_games(lines, *separator, number_and_visit);
    return read_pgn_games(lines, number_and_visit);
  }
  if (named_csv) {
    throw std::runtime_error(lines.name() + " has no header with the columns p1, p2 and result");
  }
}

}  // namespace tiaojia::arena
