#include "arena/store/schema.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <stdexcept>

#include "arena/base/signals.hpp"

namespace tiaojia::arena {
namespace {

constexpr int application_id = 0x544A4941;  // "TJIA"

// Released: a later version may add to this, and change nothing. records.hpp explains the columns.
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

/// False for an empty database.
bool has_our_tables(SQLite::Database& sql) {
  // One statement, so that another arena's creating the tables is seen whole or not at all.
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
  if (owner == application_id && version >= 1) return true;
  if (owner == 0 && header.getColumn(2).getInt() == 0) return false;
  throw std::runtime_error("it is a database of some other program");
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

bool prepare_schema(SQLite::Database& sql, bool create) {
  const bool ready = has_our_tables(sql);
  if (!ready && !create) return false;
  if (create) switch_to_wal(sql);
  sql.exec("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
  if (ready) return true;
  sql.exec("BEGIN IMMEDIATE");
  if (!has_our_tables(sql)) {
    sql.exec(version_1_schema);
    sql.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = 1", application_id));
  }
  sql.exec("COMMIT");
  return true;
}

bool has_withdrawals(SQLite::Database& sql) {
  return sql.execAndGet("PRAGMA user_version").getInt() >= 2;
}

void add_withdrawals(SQLite::Database& sql) {
  if (has_withdrawals(sql)) return;
  sql.exec(R"sql(
CREATE TABLE withdrawals (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (event, player)
) WITHOUT ROWID;
PRAGMA user_version = 2;
)sql");
}

}  // namespace tiaojia::arena
