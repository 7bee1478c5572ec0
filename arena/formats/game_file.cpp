#include "arena/formats/game_file.hpp"

#include <algorithm>
#include <stdexcept>

#include "arena/base/words.hpp"
#include "arena/formats/csv.hpp"
#include "arena/formats/pgn_facts.hpp"

namespace tiaojia::arena {
namespace {

using GameVisitor = std::function<void(ParsedGame&, std::int64_t line)>;

void read_pgn_games(LineReader& lines, const GameVisitor& visit) {
  PgnReader reader(lines);
  while (const PgnGame* game = reader.next()) {
    const PgnFacts facts(*game);
    ParsedGame parsed{facts.fault.empty() ? portable_game(*game, facts) : PortableGame(),
                      facts.fault};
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
  for (std::vector<std::string> cells; read_csv_row(lines, separator, cells);) {
    if (cells == header || std::ranges::all_of(cells, &std::string::empty)) continue;
    const bool cut_off = cells.size() < header.size() && lines.ending().empty();
    ParsedGame parsed =
        cut_off ? ParsedGame{{}, "the file ends before the game does"} : columns->parse(cells);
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
    if (is_json) return read_json_games(lines, number_and_visit);
    if (separator) return read_csv_games(lines, *separator, number_and_visit);
    return read_pgn_games(lines, number_and_visit);
  }
  if (named_csv) {
    throw std::runtime_error(lines.name() + " has no header with the columns p1, p2 and result");
  }
}

}  // namespace tiaojia::arena
