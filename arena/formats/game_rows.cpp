#include "arena/formats/game_rows.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "arena/base/words.hpp"
#include "arena/formats/csv.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/skipped_games.hpp"
#include "arena/model/game_course.hpp"

namespace tiaojia::arena {
namespace {

using RowJson = nlohmann::ordered_json;

struct GameRow {
  std::string event, game, pair, variant, p1, p2, result, reason, opening, moves, plies;
  std::string round, started, detail, event_id;
  std::string p1_name, p1_id, p2_name, p2_id, variant_name, variant_id, variant_rules;
};

struct RowColumn {
  const char* name;
  std::string GameRow::* member;
  bool is_number = false;
};

constexpr std::array<RowColumn, 22> row_columns = {{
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
}};

constexpr std::array<std::pair<const char*, std::optional<std::int64_t> MoveStats::*>, 6>
    stat_keys = {{{"micros", &MoveStats::micros},
                  {"depth", &MoveStats::depth},
                  {"nodes", &MoveStats::nodes},
                  {"score", &MoveStats::score},
                  {"mate", &MoveStats::mate},
                  {"clock_ms", &MoveStats::clock_ms}}};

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
          .variant_rules = game.rules};
}

std::string column_name(std::string_view written) {
  std::string name = lower_case(trimmed(written));
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::optional<GameResult> result_named(std::string_view text) {
  text = trimmed(text);
  for (const GameResult result : {GameResult::p1win, GameResult::draw, GameResult::p2win}) {
    if (same_ignoring_case(text, name_of(result)) || pgn_result(text) == score_text(result)) {
      return result;
    }
  }
  return std::nullopt;
}

ParsedGame game_of(GameRow row) {
  // Our own names are exact; in others a blank at the end is a slip.
  if (row.event_id.empty()) {
    for (std::string* name : {&row.event, &row.variant, &row.p1, &row.p2}) *name = trimmed(*name);
  }
  const auto identity = [](const std::string& label, const std::string& name, std::string_view id) {
    return Identity{label, name.empty() ? label : name, std::string(trimmed(id))};
  };
  const auto result = result_named(row.result);
  if (row.p1.empty() || row.p2.empty()) return {{}, no_player_reason};
  if (!result) return {{}, no_result_reason};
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
  if (!game.event_uid.empty() && record.number == 0) return {{}, "the game's number is unreadable"};
  record.pair = pair;
  record.result = *result;
  record.reason =
      end_reason_named(lower_case(trimmed(row.reason))).value_or(foreign_end_reason(row.reason));
  record.round = parse_ordinal(row.round);
  record.opening = trimmed(row.opening);
  record.started = row.started;
  record.detail = row.detail;
  for (const std::string_view move : split_at(row.moves, " \t\r\n")) {
    // Such as a move's number. A referee's moves may be any words.
    if (game.event_uid.empty() && !is_pgn_move(move))
      return {{}, "the moves hold text that is no move"};
    record.moves.append(record.moves.empty() ? "" : " ").append(move);
  }
  return {std::move(game), {}};
}

void read_json_extras(const nlohmann::json& object, GameRecord& record) {
  if (const auto stats = object.find("stats"); stats != object.end() && stats->is_array()) {
    for (const nlohmann::json& move : *stats) {
      MoveStats& known = record.stats.emplace_back();
      for (const auto& [key, member] : stat_keys) {
        const auto value = move.find(key);
        if (value != move.end() && value->is_number_integer()) {
          known.*member = value->get<std::int64_t>();
        }
      }
    }
    if (!record.stats.empty()) record.stats.resize(count_plies(record.moves));
  }
  if (const auto tags = object.find("tags"); tags != object.end() && tags->is_object()) {
    for (const auto& [name, value] : tags->items()) {
      if (value.is_string() && is_pgn_tag_name(name) && !is_reserved_tag(name)) {
        record.tags.emplace_back(name, value.get<std::string>());
      }
    }
  }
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

std::optional<CsvColumns> CsvColumns::from_header(const std::vector<std::string>& cells) {
  CsvColumns columns;
  std::vector<std::string> needed = {"p1", "p2", "result"};
  for (const std::string& cell : cells) {
    const std::string name = column_name(cell);
    std::erase(needed, name);
    const auto* known = std::ranges::find(row_columns, name, &RowColumn::name);
    auto& member = columns.members_.emplace_back();
    if (known != row_columns.end()) member = known - row_columns.begin();
  }
  if (!needed.empty()) return std::nullopt;
  return columns;
}

std::string_view CsvColumns::repeated() const {
  for (const auto& member : members_) {
    if (member && std::ranges::count(members_, member) > 1) return row_columns[*member].name;
  }
  return {};
}

ParsedGame CsvColumns::parse(const std::vector<std::string>& cells) const {
  GameRow row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i >= members_.size()) {
      if (!cells[i].empty()) return {{}, "the row has more cells than the header"};
    } else if (const auto member = members_[i]) {
      row.*row_columns[*member].member = without_formula_guard(cells[i]);
    }
  }
  return game_of(std::move(row));
}

std::string to_json_line(const PortableGame& game) {
  const GameRow row = row_of(game);
  RowJson object;
  for (const RowColumn& column : row_columns) {
    const std::string& text = row.*column.member;
    if (!column.is_number) {
      object[column.name] = text;
    } else {
      object[column.name] = text.empty() ? RowJson() : RowJson(std::stoll(text));
    }
  }
  RowJson& stats = object["stats"] = RowJson::array();
  for (const MoveStats& move : game.record.stats) {
    RowJson& known = stats.emplace_back(RowJson::object());
    for (const auto& [key, member] : stat_keys) {
      if (const auto& value = move.*member) known[key] = *value;
    }
  }
  RowJson& tags = object["tags"] = RowJson::object();
  for (const auto& [name, value] : game.record.tags) tags[name] = value;
  const std::string definition = definition_of(game);
  object["movers"] = movers_of(game.record, definition);
  const auto last = final_position_of(game.record, definition);
  object["final_position"] = last ? RowJson(*last) : RowJson();
  return object.dump(-1, ' ', false, RowJson::error_handler_t::replace) + '\n';
}

ParsedGame parse_json_line(std::string_view line) {
  // The parsed tree takes a hundred bytes for a value that the text gives three.
  const auto marks =
      std::ranges::count_if(line, [](char c) { return c == ',' || c == '{' || c == '['; });
  if (std::cmp_greater(marks, 2 * max_plies_with_stats))
    return {{}, "the game is past the limit of two million values"};
  const auto object = nlohmann::json::parse(line, nullptr, false);
  if (!object.is_object()) return {{}, "the line is not a JSON object"};
  GameRow row;
  for (const auto& [key, value] : object.items()) {
    const auto* column = std::ranges::find(row_columns, column_name(key), &RowColumn::name);
    if (column == row_columns.end() || value.is_null()) continue;
    // A key as we spell it wins.
    if (key != column->name && object.contains(column->name)) continue;
    if (value.is_structured()) return {{}, "a value that should be text is a list or an object"};
    row.*column->member = value.is_string() ? value.get<std::string>() : value.dump();
  }
  ParsedGame parsed = game_of(std::move(row));
  if (object.contains("stats") && !object["stats"].empty() &&
      std::cmp_greater(count_plies(parsed.game.record.moves), max_plies_with_stats)) {
    return {{}, too_many_stats_reason};
  }
  read_json_extras(object, parsed.game.record);
  return parsed;
}

}  // namespace tiaojia::arena
