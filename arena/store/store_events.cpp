#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/spec_json.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

// Other tables need no check, because their rows are rewritten whenever an event is saved.
constexpr const char* references_to_events =
    "SELECT max(event) AS id FROM games UNION SELECT max(event) FROM answers UNION "
    "SELECT max(event) FROM specs UNION SELECT max(id) FROM edits WHERE kind = 'event'";

/// The rows of one event. Its id is the first parameter of every statement.
class EventRows {
 public:
  EventRows(Store& store, RowId event) : store_(store), event_(event) {}

  void each(const char* query, const std::function<void(SQLite::Statement&)>& take) {
    auto& rows = store_.prepared(query);
    for (rows.bind(1, event_); rows.executeStep();) take(rows);
  }

  void run(const std::string& text, const auto&... values) {
    auto& statement = store_.prepared(text);
    SQLite::bind(statement, event_, values...);
    statement.exec();
  }

 private:
  Store& store_;
  RowId event_;
};

void read_lineup(Store& store, EventRecord& event) {
  EventRows rows(store, event.id);
  const auto is_gone = [&](SQLite::Statement& row, const char* kind) {
    if (!row.isColumnNull(0)) return false;
    store.warn_of(
        fmt::format("a {} of the event '{}' has been deleted", kind, printable(event.name)));
    return true;
  };
  rows.each(
      "SELECT id, label, id IN (SELECT player FROM withdrawals WHERE event = ?1) FROM "
      "event_players LEFT JOIN players ON id = player WHERE event = ?1 ORDER BY place",
      [&](SQLite::Statement& row) {
        if (is_gone(row, "player")) return;
        const RowId id = row.getColumn(0).getInt64();
        event.players.push_back(
            {.id = id,
             .label = store.is_hidden(id) ? store.player(id).label : row.getColumn(1).getString(),
             .seed = static_cast<int>(event.players.size()),
             .withdrawn = row.getColumn(2).getInt() != 0 ||
                          std::ranges::count(store.excluded_players(), id) > 0});
      });
  rows.each(
      "SELECT id, name, label, fingerprint, definition FROM event_variants LEFT JOIN variants ON "
      "id = variant WHERE event = ? ORDER BY place",
      [&](SQLite::Statement& row) {
        if (!is_gone(row, "variant"))
          event.variants.push_back({row.getColumns<VariantRecord, 5>()});
      });
}

/// Adds to the event's rows what its spec says of them. Throws if the two do not fit.
void read_spec(Store& store, EventRecord& event, const std::string& text) {
  EventSpec spec = parse_spec(text);
  if (spec.players.size() != event.players.size() || spec.variants.size() != event.variants.size())
    throw std::runtime_error("its players or variants are not those that it was played with");
  for (std::size_t i = 0; Participant & player : spec.players) {
    const Participant& row = event.players[i++];
    std::tie(player.id, player.label, player.withdrawn) =
        std::tie(row.id, row.label, row.withdrawn);
  }
  for (std::size_t i = 0; VariantRecord & variant : spec.variants) variant = event.variants[i++];
  EventRows(store, event.id)
      .each(
          "SELECT round, board, leg, first, second, superseded FROM pairings WHERE event = ? "
          "ORDER BY number",
          [&](SQLite::Statement& row) {
            const auto field = [&](int column) { return row.getColumn(column).getInt(); };
            event.pairings.push_back(
                {field(0), field(1), field(2), field(3), field(4), field(5) != 0});
          });
  spec.seed = event.seed;
  static_cast<EventSpec&>(event) = std::move(spec);
}

/// The events for which `condition` holds, with `value` for its parameter if it has one.
std::vector<EventRecord> events_where(Store& store, std::string_view condition,
                                      const std::string& value = "") {
  std::vector<EventRecord> events;
  store.reading([&] {
    auto& rows = store.prepared(
        fmt::format("SELECT id, uid, name, created, seed, planned_games, may_grow, spec, "
                    "foreign_name FROM events LEFT JOIN specs ON specs.event = id LEFT JOIN "
                    "foreign_events ON foreign_events.event = id WHERE {} ORDER BY id",
                    condition));
    if (rows.getBindParameterCount() == 1) rows.bind(1, valid_utf8(value));
    while (rows.executeStep()) {
      EventRecord& event = events.emplace_back();
      event.id = rows.getColumn(0).getInt64();
      event.uid = rows.getColumn(1).getString();
      event.name = rows.getColumn(2).getString();
      event.created = rows.getColumn(3).getString();
      event.seed = rows.getColumn(4).getInt64();
      event.planned_games = rows.getColumn(5).getInt64();
      event.may_grow = rows.getColumn(6).getInt() != 0;
      if (!rows.isColumnNull(8)) event.foreign_name = rows.getColumn(8).getString();
      read_lineup(store, event);
      EventRows(store, event.id)
          .each(
              "SELECT shard, shard_count FROM event_shards WHERE event = ? "
              "AND shard BETWEEN 1 AND shard_count AND shard_count <= 100000 ORDER BY 2, 1",
              [&](SQLite::Statement& row) { event.shards.push_back(row.getColumns<Shard, 2>()); });
      try {
        if (!rows.isColumnNull(7)) read_spec(store, event, rows.getColumn(7).getString());
      } catch (const SQLite::Exception&) {
        throw;
      } catch (const std::exception& error) {
        store.warn_of(printable(
            fmt::format("the settings of the event '{}' are damaged, so it counts as imported: {}",
                        event.name, error.what())));
      }
    }
  });
  return events;
}

std::optional<EventRecord> first_event(std::vector<EventRecord> events) {
  if (events.empty()) return std::nullopt;
  return std::move(events.front());
}

/// A resume may start in another folder.
EventSpec with_absolute_paths(EventSpec spec) {
  SessionSettings& session = spec.session;
  for (std::filesystem::path* path : {&session.table_folder, &session.pgn_file, &session.log_file,
                                      &session.log_folder, &spec.openings.book}) {
    if (!path->empty() && (path != &spec.openings.book || *path != OpeningSettings::builtin))
      *path = absolute(*path);
  }
  return spec;
}

}  // namespace

void Store::save_event(EventRecord& event) {
  event.name = valid_utf8(event.name);
  if (event.created.empty()) event.created = utc_now();
  transaction([&] {
    if (event.id == 0) event.id = unused_id("events", references_to_events);
    EventRows rows(*this, event.id);
    rows.run(
        "INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO "
        "UPDATE SET uid = ?2, name = ?3, created = ?4, seed = ?5, planned_games = ?6",
        valid_utf8(event.uid), event.name, event.created, static_cast<std::int64_t>(event.seed),
        event.planned_games);
    for (const char* table : {"event_players", "event_variants", "event_shards", "withdrawals"})
      rows.run(fmt::format("DELETE FROM {} WHERE event = ?", table));
    for (int number = 0; const Participant& player : event.players) {
      rows.run("INSERT INTO event_players VALUES (?, ?, ?)", ++number, player.id);
      if (player.withdrawn) rows.run("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", player.id);
    }
    for (int number = 0; const EventVariant& variant : event.variants)
      rows.run("INSERT INTO event_variants VALUES (?, ?, ?)", ++number, variant.id);
    for (const Shard& shard : event.shards)
      rows.run("INSERT OR IGNORE INTO event_shards VALUES (?, ?, ?)", shard.count, shard.index);
    if (event.foreign_name)
      rows.run("REPLACE INTO foreign_events VALUES (?, ?)", valid_utf8(*event.foreign_name));
    if (event.is_imported()) return;
    rows.run("REPLACE INTO specs VALUES (?, ?, 0)", spec_text(with_absolute_paths(event)));
    save_progress(event);
  });
}

void Store::save_progress(const EventRecord& event) {
  transaction([&] {
    EventRows rows(*this, event.id);
    rows.run("UPDATE events SET planned_games = ?2 WHERE id = ?1", event.planned_games);
    rows.run("UPDATE specs SET may_grow = ?2 WHERE event = ?1", int{event.may_grow});
    rows.run("DELETE FROM pairings WHERE event = ?");
    for (int number = 0; const Match& match : event.pairings)
      rows.run("INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ++number, match.round,
               match.board, match.leg, match.first, match.second, int{match.superseded});
  });
}

void Store::delete_event(RowId event) {
  transaction([&] {
    sql().exec(fmt::format(
        "DELETE FROM events WHERE id = {};"
        "DELETE FROM players WHERE id NOT IN (SELECT player FROM event_players UNION "
        "SELECT p1 FROM games UNION SELECT p2 FROM games);"
        "DELETE FROM variants WHERE id NOT IN (SELECT variant FROM event_variants "
        "UNION SELECT variant FROM games);"
        "DELETE FROM books WHERE NOT EXISTS (SELECT 1 FROM specs WHERE instr(spec, digest));"
        "DELETE FROM copies WHERE NOT EXISTS (SELECT 1 FROM specs WHERE instr(spec, digest));"
        "WITH kept AS (SELECT 'player', id FROM players UNION SELECT 'variant', id FROM variants) "
        "DELETE FROM joins WHERE (kind, id) NOT IN kept OR (kind, target) NOT IN kept;"
        "DELETE FROM edits WHERE (kind, id) NOT IN (SELECT 'event', id FROM events UNION "
        "SELECT 'player', id FROM players)",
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

void Store::add_book(const std::string& digest, const std::string& lines) {
  transaction([&] {
    auto& insert = prepared("INSERT OR IGNORE INTO books VALUES (?, ?)");
    SQLite::bind(insert, digest, lines);
    insert.exec();
  });
}

std::string Store::book(const std::string& digest) {
  std::string lines;
  reading([&] {
    auto& rows = prepared("SELECT lines FROM books WHERE digest = ?");
    for (rows.bind(1, digest); rows.executeStep();) lines = rows.getColumn(0).getString();
  });
  return lines;
}

void Store::add_copy(const std::string& digest, const std::string& archive) {
  transaction([&] {
    SQLite::Statement insert(sql(), "INSERT OR IGNORE INTO copies VALUES (?, ?)");
    insert.bind(1, digest);
    insert.bindNoCopy(2, archive.data(), static_cast<int>(archive.size()));
    insert.exec();
  });
}

bool Store::has_copy(const std::string& digest) {
  bool found = false;
  reading([&] {
    auto& rows = prepared("SELECT 1 FROM copies WHERE digest = ?");
    for (rows.bind(1, digest); rows.executeStep();) found = true;
  });
  return found;
}

std::string Store::copy(const std::string& digest) {
  std::string archive;
  reading([&] {
    auto& rows = prepared("SELECT archive FROM copies WHERE digest = ?");
    for (rows.bind(1, digest); rows.executeStep();) archive = rows.getColumn(0).getString();
  });
  return archive;
}

std::int64_t Store::edit_time(const char* kind, RowId id) {
  auto& rows = prepared("SELECT time FROM edits WHERE kind = ? AND id = ?");
  std::int64_t time = 0;
  for (SQLite::bind(rows, kind, id); rows.executeStep();) time = rows.getColumn(0).getInt64();
  return time;
}

void Store::note_edit(const char* kind, RowId id, std::optional<std::int64_t> time) {
  const auto now = std::chrono::system_clock::now().time_since_epoch() / Micros(1);
  // A clock that is set back must not make an edit look older than the one before.
  const std::int64_t stamp = time.value_or(std::max<std::int64_t>(now, edit_time(kind, id) + 1));
  auto& insert = prepared("REPLACE INTO edits VALUES (?, ?, ?)");
  SQLite::bind(insert, kind, id, stamp);
  insert.exec();
}

}  // namespace tiaojia::arena
