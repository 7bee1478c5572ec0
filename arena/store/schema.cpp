#include "arena/store/schema.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <stdexcept>

#include "arena/base/signals.hpp"
#include "arena/store/migration.hpp"

namespace tiaojia::arena {
namespace {

constexpr int application_id = 0x544A4941;  // "TJIA"

// Never edit a released version. A new database is created by applying every version in turn.
constexpr const char* version_1_schema = R"sql(
CREATE TABLE players (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  label TEXT NOT NULL UNIQUE,
  fingerprint TEXT NOT NULL,
  version TEXT NOT NULL,
  command TEXT NOT NULL,
  options TEXT NOT NULL,
  limits TEXT NOT NULL,
  UNIQUE (name, fingerprint)
);
CREATE TABLE variants (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  label TEXT NOT NULL UNIQUE,
  fingerprint TEXT NOT NULL,
  definition TEXT NOT NULL,
  UNIQUE (name, fingerprint)
);
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL UNIQUE,
  created TEXT NOT NULL,
  seed INTEGER NOT NULL,
  settings TEXT NOT NULL,
  planned_games INTEGER NOT NULL
);
CREATE TABLE event_players (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  place INTEGER NOT NULL,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (event, place)
) WITHOUT ROWID;
CREATE TABLE event_variants (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  place INTEGER NOT NULL,
  variant INTEGER NOT NULL REFERENCES variants,
  PRIMARY KEY (event, place)
) WITHOUT ROWID;
CREATE TABLE event_shards (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  shard_count INTEGER NOT NULL,
  shard INTEGER NOT NULL,
  PRIMARY KEY (event, shard_count, shard)
) WITHOUT ROWID;
CREATE TABLE sprts (
  event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
  elo0 REAL NOT NULL,
  elo1 REAL NOT NULL,
  alpha REAL NOT NULL,
  beta REAL NOT NULL,
  model TEXT NOT NULL,
  verdict TEXT NOT NULL,
  pairs INTEGER NOT NULL,
  llr REAL NOT NULL
);
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  number INTEGER NOT NULL,
  pair INTEGER,
  variant INTEGER NOT NULL REFERENCES variants,
  p1 INTEGER NOT NULL REFERENCES players,
  p2 INTEGER NOT NULL REFERENCES players,
  result INTEGER NOT NULL CHECK (result BETWEEN 0 AND 2), -- player 1's half points
  reason INTEGER NOT NULL,
  line INTEGER NOT NULL, -- a hash of opening and moves
  UNIQUE (event, number)
);
CREATE TABLE game_details (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  round INTEGER NOT NULL,
  plies INTEGER NOT NULL,
  started TEXT NOT NULL,
  detail TEXT NOT NULL,
  opening TEXT NOT NULL,
  moves TEXT NOT NULL,
  stats TEXT NOT NULL -- JSON, for each move [microseconds, depth, nodes, score, mate, clock ms]
);
CREATE TABLE game_tags (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  place INTEGER NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (game, place)
) WITHOUT ROWID;
CREATE VIEW results (event, game, pair, variant, p1, p2, result, reason, opening, moves, plies) AS
SELECT e.name, g.number, g.pair, v.label, a.label, b.label,
  CASE g.result WHEN 2 THEN 'p1win' WHEN 0 THEN 'p2win' ELSE 'draw' END,
  CASE g.reason WHEN 1 THEN 'captured' WHEN 2 THEN 'blocked' WHEN 3 THEN 'repetition'
    WHEN 4 THEN 'ply-limit' WHEN 5 THEN 'adjudication' WHEN 6 THEN 'time'
    WHEN 7 THEN 'illegal-move' WHEN 8 THEN 'crash' WHEN 9 THEN 'stall' END,
  d.opening, d.moves, d.plies
FROM games g
JOIN events e ON e.id = g.event
JOIN variants v ON v.id = g.variant
JOIN players a ON a.id = g.p1
JOIN players b ON b.id = g.p2
LEFT JOIN game_details d ON d.game = g.id;
)sql";

// {0} is "main", or "temp" for a reader, which uses temporary tables in place of missing ones.
constexpr const char* version_2_tables = R"sql(
CREATE TABLE {0}.withdrawals (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (event, player)
) WITHOUT ROWID;
)sql";

constexpr const char* version_3_tables = R"sql(
CREATE TABLE {0}.specs (
  event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
  spec TEXT NOT NULL, -- JSON; an imported event has no row
  may_grow INTEGER NOT NULL
);
CREATE TABLE {0}.foreign_events (
  event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
  foreign_name TEXT NOT NULL
);
CREATE TABLE {0}.books (
  digest TEXT PRIMARY KEY,
  lines TEXT NOT NULL
);
CREATE TABLE {0}.copies (
  digest TEXT PRIMARY KEY, -- of the submission as it came
  archive BLOB NOT NULL -- a tar of its folder once it was built
);
CREATE TABLE {0}.joins (
  kind TEXT NOT NULL, -- 'player' or 'variant'
  id INTEGER NOT NULL,
  target INTEGER NOT NULL, -- what it counts as; its own id once the join is undone
  time INTEGER NOT NULL, -- as in edits
  PRIMARY KEY (kind, id)
) WITHOUT ROWID;
CREATE TABLE {0}.pairings (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  number INTEGER NOT NULL,
  round INTEGER NOT NULL,
  board INTEGER NOT NULL,
  leg INTEGER NOT NULL,
  first INTEGER NOT NULL, -- event_players.place less 1
  second INTEGER NOT NULL, -- likewise, or -1 for a bye
  superseded INTEGER NOT NULL,
  PRIMARY KEY (event, number)
) WITHOUT ROWID;
CREATE TABLE {0}.answers (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  number INTEGER NOT NULL,
  player INTEGER NOT NULL REFERENCES players,
  variant INTEGER NOT NULL REFERENCES variants,
  position TEXT NOT NULL,
  move TEXT NOT NULL,
  fault INTEGER NOT NULL, -- as games.reason, or 0
  detail TEXT NOT NULL,
  value INTEGER NOT NULL, -- the move's plies to a win, or to a loss if negative
  replies TEXT NOT NULL, -- the opponent's, each followed by a semicolon
  PRIMARY KEY (event, number)
) WITHOUT ROWID;
CREATE TABLE {0}.game_hosts (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  host TEXT NOT NULL -- only the games of a run with workers have a row
);
CREATE TABLE {0}.edits (
  kind TEXT NOT NULL, -- 'event' or 'player'
  id INTEGER NOT NULL,
  time INTEGER NOT NULL, -- of the latest, in microseconds since 1970
  PRIMARY KEY (kind, id)
) WITHOUT ROWID;
)sql";

/// 0 for an empty database.
int version_of(SQLite::Database& sql) {
  // Use one statement, so that we never see a schema that another arena has half created.
  SQLite::Statement header(sql,
                           "SELECT application_id, user_version, (SELECT count(*) FROM "
                           "sqlite_master) FROM pragma_application_id, pragma_user_version");
  header.executeStep();
  const int owner = header.getColumn(0);
  const int version = header.getColumn(1);
  if (version > schema_version) {
    throw std::runtime_error(
        fmt::format("it has schema version {}, and this release reads up to version {}; use a "
                    "newer tiaojia-arena",
                    version, schema_version));
  }
  if (owner == application_id && version >= 1) return version;
  if (owner == 0 && header.getColumn(2).getInt() == 0) return 0;
  throw std::runtime_error("it is a database of some other program");
}

/// Call it within a transaction. It checks the version again, in case another arena upgraded first.
void upgrade(SQLite::Database& sql, bool write) {
  const char* const target = write ? "main" : "temp";
  const int version = version_of(sql);
  if (version == schema_version) return;
  if (version < 1) sql.exec(version_1_schema);
  if (version < 2) sql.exec(fmt::format(version_2_tables, target));
  sql.exec(fmt::format(version_3_tables, target));
  convert_stored_flags(sql);
  if (!write) return;
  sql.exec(
      fmt::format("ALTER TABLE events DROP COLUMN settings; DROP TABLE sprts; "
                  "PRAGMA application_id = {}; PRAGMA user_version = {}",
                  application_id, schema_version));
}

/// SQLite does not wait for a lock while it changes the journal mode.
void switch_to_wal(SQLite::Database& sql) {
  for (int tries_left = 1000;; --tries_left) {
    const int status = sql.tryExec("PRAGMA journal_mode = WAL");
    if (status != SQLITE_BUSY || tries_left == 0 || stop_signal_came()) return sql.check(status);
    sqlite3_sleep(10);
  }
}

}  // namespace

bool prepare_schema(SQLite::Database& sql, bool write) {
  const int version = version_of(sql);
  if (version == 0 && !write) return false;
  if (write) switch_to_wal(sql);
  sql.exec("PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY");
  if (version < schema_version) {
    SQLite::Transaction all_or_nothing(sql, write ? SQLite::TransactionBehavior::IMMEDIATE
                                                  : SQLite::TransactionBehavior::DEFERRED);
    upgrade(sql, write);
    all_or_nothing.commit();
  }
  if (write) sql.exec("PRAGMA foreign_keys = ON");
  return true;
}

}  // namespace tiaojia::arena
