#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/store/schema.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

// The other tables' rows are rewritten whenever an event is saved.
constexpr const char* references_to_events = "SELECT max(event) AS id FROM games";

void read_event_parts(Store& store, EventRecord& event) {
  const auto each_row = [&](const char* query, const auto& take) {
    auto& rows = store.prepared(query);
    rows.bind(1, event.id);
    while (rows.executeStep()) take(rows);
  };
  for (const auto& [kind, ids] :
       {std::pair{"player", &event.players}, {"variant", &event.variants}}) {
    auto& rows = store.prepared(fmt::format(
        "SELECT id FROM event_{0}s LEFT JOIN {0}s ON id = {0} WHERE event = ? ORDER BY place",
        kind));
    for (rows.bind(1, event.id); rows.executeStep();) {
      if (rows.isColumnNull(0)) {
        store.warn_of(
            fmt::format("a {} of the event '{}' has been deleted", kind, printable(event.name)));
      } else {
        ids->push_back(rows.getColumn(0).getInt64());
      }
    }
  }
  each_row(
      "SELECT shard, shard_count FROM event_shards WHERE event = ? "
      "AND shard BETWEEN 1 AND shard_count AND shard_count <= 100000 ORDER BY 2, 1",
      [&](SQLite::Statement& row) { event.shards.push_back(row.getColumns<Shard, 2>()); });
  if (has_withdrawals(store.sql())) {
    each_row(
        "SELECT player FROM withdrawals JOIN players ON id = player WHERE event = ?",
        [&](SQLite::Statement& row) { event.withdrawn.push_back(row.getColumn(0).getInt64()); });
  }
  for (const RowId player : store.excluded_players()) {
    if (!event.has_withdrawn(player)) event.withdrawn.push_back(player);
  }
  each_row("SELECT elo0, elo1, alpha, beta, model, verdict, pairs, llr FROM sprts WHERE event = ?",
           [&](SQLite::Statement& row) { event.sprt = row.getColumns<SprtRecord, 8>(); });
}

void write_event_parts(Store& store, const EventRecord& event) {
  const auto run = [&](const std::string& text, const auto&... values) {
    auto& statement = store.prepared(text);
    SQLite::bind(statement, event.id, values...);
    statement.exec();
  };
  for (const char* table : {"event_players", "event_variants", "event_shards", "sprts"}) {
    run(fmt::format("DELETE FROM {} WHERE event = ?", table));
  }
  for (int i = 0; i < std::ssize(event.players); ++i) {
    run("INSERT INTO event_players VALUES (?, ?, ?)", i + 1, event.players[i]);
  }
  for (int i = 0; i < std::ssize(event.variants); ++i) {
    run("INSERT INTO event_variants VALUES (?, ?, ?)", i + 1, event.variants[i]);
  }
  if (!event.withdrawn.empty()) add_withdrawals(store.sql());
  if (has_withdrawals(store.sql())) run("DELETE FROM withdrawals WHERE event = ?");
  for (const RowId player : event.withdrawn)
    run("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", player);
  for (const Shard& shard : event.shards) {
    run("INSERT OR IGNORE INTO event_shards VALUES (?, ?, ?)", shard.count, shard.index);
  }
  if (const auto& test = event.sprt) {
    run("INSERT INTO sprts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", test->elo0, test->elo1, test->alpha,
        test->beta, test->model, test->verdict, test->pairs, test->llr);
  }
}

/// The events for which `condition` holds, with `value` for its parameter if it has one.
std::vector<EventRecord> events_where(Store& store, std::string_view condition,
                                      const std::string& value = "") {
  std::vector<EventRecord> events;
  store.reading([&] {
    auto& rows = store.prepared(fmt::format(
        "SELECT id, uid, name, created, seed, settings, planned_games FROM events WHERE {} "
        "ORDER BY id",
        condition));
    if (rows.getBindParameterCount() == 1) rows.bind(1, valid_utf8(value));
    while (rows.executeStep()) {
      events.push_back({.id = rows.getColumn(0).getInt64(),
                        .uid = rows.getColumn(1).getString(),
                        .name = rows.getColumn(2).getString(),
                        .created = rows.getColumn(3).getString(),
                        .seed = static_cast<std::uint64_t>(rows.getColumn(4).getInt64()),
                        .settings = rows.getColumn(5).getString(),
                        .planned_games = rows.getColumn(6).getInt64()});
      read_event_parts(store, events.back());
    }
  });
  return events;
}

std::optional<EventRecord> first_event(std::vector<EventRecord> events) {
  if (events.empty()) return std::nullopt;
  return std::move(events.front());
}

}  // namespace

void Store::save_event(EventRecord& event) {
  event.name = valid_utf8(event.name);
  if (event.created.empty()) event.created = utc_now();
  transaction([&] {
    if (event.id == 0) event.id = unused_id("events", references_to_events);
    auto& save = prepared(
        "INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO "
        "UPDATE SET uid = ?2, name = ?3, created = ?4, seed = ?5, settings = ?6, "
        "planned_games = ?7");
    SQLite::bind(save, event.id, valid_utf8(event.uid), event.name, event.created,
                 static_cast<std::int64_t>(event.seed), event.settings, event.planned_games);
    save.exec();

    write_event_parts(*this, event);
  });
}

void Store::delete_event(RowId event) {
  transaction([&] {
    sql().exec(
        fmt::format("DELETE FROM events WHERE id = {};"
                    "DELETE FROM players WHERE id NOT IN (SELECT player FROM event_players UNION "
                    "SELECT p1 FROM games UNION SELECT p2 FROM games);"
                    "DELETE FROM variants WHERE id NOT IN (SELECT variant FROM event_variants "
                    "UNION SELECT variant FROM games)",
                    event));
  });
}

std::vector<EventRecord> Store::events() { return events_where(*this, "1"); }

std::optional<EventRecord> Store::event_named(const std::string& name) {
  return first_event(events_where(*this, "name = ?", name));
}

std::optional<EventRecord> Store::event_with_uid(const std::string& uid) {
  return first_event(events_where(*this, "uid = ?", uid));
}

EventRecord Store::require_event(const std::string& name) {
  if (auto event = event_named(name)) return std::move(*event);
  std::vector<std::string> names;
  for (const EventRecord& event : events()) names.push_back(printable(event.name));
  throw std::runtime_error(fmt::format("{} has no event named '{}'{}", path_.string(),
                                       printable(name), did_you_mean(name, names)));
}

std::string Store::unused_event_name(const std::string& name) {
  return unused_label("events", "name", valid_utf8(name));
}

}  // namespace tiaojia::arena
