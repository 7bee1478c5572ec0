#include "arena/formats/game_rows.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/csv.hpp"
#include "arena/formats/foreign_words.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/skipped_games.hpp"
#include "arena/model/game_course.hpp"

namespace tiaojia::arena {
namespace {

using RowJson = nlohmann::ordered_json;

struct GameRow {
  std::string event, game, pair, variant, p1, p2, result, reason, opening, moves, plies;
  std::string round, started, detail, event_id;
  std::string p1_name, p1_id, p2_name, p2_id, variant_name, variant_id, variant_rules, tags;
};

struct RowColumn {
  std::string_view name;
  std::string GameRow::* member;
  bool is_number = false;
};

constexpr std::array<RowColumn, 23> row_columns = {{
    {"event", &GameRow::event},
    {"game", &GameRow::game, true},
    {"pair", &GameRow::pair, true},
    {"variant", &GameRow::variant},
    {"p1", &GameRow::p1},
    {"p2", &GameRow::p2},
    {"result", &GameRow::result},
    {"reason", &GameRow::reason},
    {"opening", &GameRow::opening},
    {"moves", &GameRow::moves},
    {"plies", &GameRow::plies, true},
    {"round", &GameRow::round, true},
    {"started", &GameRow::started},
    {"detail", &GameRow::detail},
    {"event_id", &GameRow::event_id},
    {"p1_name", &GameRow::p1_name},
    {"p1_id", &GameRow::p1_id},
    {"p2_name", &GameRow::p2_name},
    {"p2_id", &GameRow::p2_id},
    {"variant_name", &GameRow::variant_name},
    {"variant_id", &GameRow::variant_id},
    {"variant_rules", &GameRow::variant_rules},
    {"tags", &GameRow::tags},
}};

/// Other headings for our columns. Each counts only if the file lacks that column.
const NamedValues other_headings = {{"white", "p1"},    {"player1", "p1"},  {"player_1", "p1"},
                                    {"red", "p1"},      {"black", "p2"},    {"player2", "p2"},
                                    {"player_2", "p2"}, {"date", "started"}};

constexpr std::array<std::pair<const char*, std::optional<std::int64_t> MoveStats::*>, 6>
    stat_keys = {{{"micros", &MoveStats::micros},
                  {"depth", &MoveStats::depth},
                  {"nodes", &MoveStats::nodes},
                  {"score", &MoveStats::score},
                  {"mate", &MoveStats::mate},
                  {"clock_ms", &MoveStats::clock_ms}}};

std::string json_text(const RowJson& json) {
  return json.dump(-1, ' ', false, RowJson::error_handler_t::replace);
}

RowJson tags_of(const GameRecord& record) {
  RowJson tags = RowJson::object();
  for (const auto& [name, value] : record.tags) tags[name] = value;
  return tags;
}

GameRow row_of(const PortableGame& game) {
  const GameRecord& record = game.record;
  const auto ordinal = [](std::int64_t number) { return number > 0 ? std::to_string(number) : ""; };
  return {.event = game.event,
          .game = ordinal(record.number),
          .pair = ordinal(record.pair),
          .variant = game.variant.label,
          .p1 = game.p1.label,
          .p2 = game.p2.label,
          .result = std::string(name_of(record.result)),
          .reason = std::string(record.reason == EndReason::unknown ? "" : name_of(record.reason)),
          .opening = record.opening,
          .moves = record.moves,
          .plies = std::to_string(count_plies(record.moves)),
          .round = ordinal(record.round),
          .started = record.started,
          .detail = record.detail,
          .event_id = game.event_uid,
          .p1_name = game.p1.name,
          .p1_id = game.p1.fingerprint,
          .p2_name = game.p2.name,
          .p2_id = game.p2.fingerprint,
          .variant_name = game.variant.name,
          .variant_id = game.variant.fingerprint,
          .variant_rules = game.rules,
          .tags = record.tags.empty() ? "" : json_text(tags_of(record))};
}

std::string& cell_of(GameRow& row, std::string_view column) {
  return row.*std::ranges::find(row_columns, column, &RowColumn::name)->member;
}

/// Returns null if the text has too many values, and a discarded value if it is not JSON.
nlohmann::json parse_within_limit(std::string_view text) {
  const auto marks =
      std::ranges::count_if(text, [](char c) { return c == ',' || c == '{' || c == '['; });
  if (std::cmp_greater(marks, max_json_values)) return nullptr;
  return nlohmann::json::parse(text, nullptr, false);
}

void read_tags(const nlohmann::json& tags, GameRecord& record) {
  if (!tags.is_object()) return;
  for (const auto& [name, value] : tags.items()) {
    if (value.is_string() && is_pgn_tag_name(name) && !is_reserved_tag(name))
      record.tags.emplace_back(name, value.get<std::string>());
  }
}

ParsedGame game_of(GameRow row) {
  // Names that we exported are exact, so only foreign names are normalized.
  const bool foreign = trimmed(row.event_id).empty();
  if (foreign) {
    for (std::string* name : {&row.event, &row.variant, &row.p1, &row.p2})
      *name = normalized_name(*name);
    if (is_bye(row.p1) || is_bye(row.p2) || is_bye(trimmed(row.result))) return {{}, bye_reason};
    // In a score sheet, the `moves` column holds the number of moves.
    if (parse_ordinal(row.moves) > 0 || row.moves == "0") row.moves.clear();
  }
  const auto identity = [](const std::string& label, const std::string& name, std::string_view id) {
    return Identity{label, name.empty() ? label : name, std::string(trimmed(id))};
  };
  const auto result = foreign_result(row.result);
  if (row.p1.empty() || row.p2.empty()) return {{}, no_player_reason};
  if (!result) return {{}, no_result_reason, std::string(trimmed(row.result))};
  const std::int64_t pair = parse_ordinal(row.pair);
  PortableGame game{.event = row.event,
                    .event_uid = std::string(trimmed(row.event_id)),
                    .variant = identity(row.variant, row.variant_name, row.variant_id),
                    .rules = row.variant_rules,
                    .p1 = identity(row.p1, row.p1_name, row.p1_id),
                    .p2 = identity(row.p2, row.p2_name, row.p2_id),
                    .opening_key = static_cast<std::uint64_t>(pair)};
  GameRecord& record = game.record;
  record.number = parse_ordinal(row.game);
  if (!foreign && record.number == 0) return {{}, "the game's number is unreadable", row.game};
  record.pair = pair;
  record.result = *result;
  record.reason =
      end_reason_named(lower_case(trimmed(row.reason))).value_or(foreign_end_reason(row.reason));
  record.round = parse_ordinal(row.round);
  record.opening = trimmed(row.opening);
  record.started = row.started;
  record.detail = row.detail;
  for (std::string_view move : split_at(row.moves, " \t\r\n")) {
    // A referee's moves may be any words.
    if (foreign && (take_move_number(move) ? move.empty() : !pgn_result(move).empty())) continue;
    if (foreign && !is_pgn_move(move))
      return {{}, "the moves hold text that is no move", std::string(move)};
    record.moves.append(record.moves.empty() ? "" : " ").append(move);
  }
  if (!row.tags.empty()) read_tags(parse_within_limit(row.tags), record);
  return {std::move(game), {}};
}

void read_json_stats(const nlohmann::json& stats, GameRecord& record) {
  for (const nlohmann::json& move : stats) {
    MoveStats& known = record.stats.emplace_back();
    for (const auto& [key, member] : stat_keys) {
      const auto value = move.find(key);
      if (value != move.end() && value->is_number_integer())
        known.*member = value->get<std::int64_t>();
    }
  }
  record.stats.resize(count_plies(record.moves));
}

}  // namespace

std::string games_csv_header() {
  std::string header;
  for (const RowColumn& column : row_columns) header.append(column.name) += ',';
  header.back() = '\n';
  return header;
}

std::string to_csv_row(const PortableGame& game) {
  const GameRow row = row_of(game);
  std::string line;
  for (const RowColumn& column : row_columns) line.append(csv_text(row.*column.member)) += ',';
  line.back() = '\n';
  return line;
}

std::vector<std::string_view> our_columns(const std::vector<std::string>& headings) {
  std::vector<std::string> names;
  for (const std::string& heading : headings)
    std::ranges::replace(names.emplace_back(lower_case(normalized_name(heading))), ' ', '_');
  for (const auto& [other, ours] : other_headings) {
    if (std::ranges::count(names, ours) == 0) std::ranges::replace(names, other, ours);
  }
  std::vector<std::string_view> columns;
  for (const std::string& name : names) {
    const auto* known = std::ranges::find(row_columns, name, &RowColumn::name);
    columns.push_back(known == row_columns.end() ? "" : known->name);
  }
  return columns;
}

ParsedGame parse_csv_row(const std::vector<std::string_view>& columns,
                         const std::vector<std::string>& cells) {
  GameRow row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i >= columns.size()) {
      if (!cells[i].empty()) return {{}, "the row has more cells than the header", cells[i]};
    } else if (!columns[i].empty()) {
      cell_of(row, columns[i]) = without_formula_guard(cells[i]);
    }
  }
  return game_of(std::move(row));
}

std::string to_json_line(const PortableGame& game) {
  const GameRow row = row_of(game);
  RowJson object;
  for (const RowColumn& column : row_columns) {
    const std::string& text = row.*column.member;
    object[std::string(column.name)] = !column.is_number ? RowJson(text)
                                       : text.empty()    ? RowJson()
                                                         : RowJson(std::stoll(text));
  }
  object["tags"] = tags_of(game.record);
  RowJson& stats = object["stats"] = RowJson::array();
  for (const MoveStats& move : game.record.stats) {
    RowJson& known = stats.emplace_back(RowJson::object());
    for (const auto& [key, member] : stat_keys) {
      if (const auto& value = move.*member) known[key] = *value;
    }
  }
  const std::string definition = definition_of(game);
  object["movers"] = movers_of(game.record, definition);
  const auto last = final_position_of(game.record, definition);
  object["final_position"] = last ? RowJson(*last) : RowJson();
  return json_text(object) + '\n';
}

ParsedGame parse_json_game(const nlohmann::json& object) {
  std::vector<std::string> keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  const std::vector<std::string_view> columns = our_columns(keys);
  GameRow row;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const nlohmann::json& value = object[keys[i]];
    if (columns[i].empty() || columns[i] == "tags" || value.is_null()) continue;
    // If the object also has the key in our spelling, use that key.
    if (keys[i] != columns[i] && object.contains(std::string(columns[i]))) continue;
    if (value.is_structured())
      return {{}, "a value that should be text is a list or an object", keys[i]};
    cell_of(row, columns[i]) = value.is_string() ? value.get<std::string>() : value.dump();
  }
  ParsedGame parsed = game_of(std::move(row));
  GameRecord& record = parsed.game.record;
  if (object.contains("tags")) read_tags(object["tags"], record);
  if (object.contains("stats") && object["stats"].is_array() && !object["stats"].empty()) {
    if (std::cmp_greater(count_plies(record.moves), max_plies_with_stats))
      return {{}, too_many_stats_reason};
    read_json_stats(object["stats"], record);
  }
  return parsed;
}

ParsedGame parse_json_line(std::string_view line) {
  const nlohmann::json object = parse_within_limit(line);
  if (object.is_object()) return parse_json_game(object);
  return {{},
          object.is_null() && trimmed(line) != "null" ? too_many_values_reason
                                                      : "the line is not a JSON object"};
}

}  // namespace tiaojia::arena
