#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/move_stats.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view summary_columns =
    "id, event, number, pair, variant, p1, p2, result, reason, line";

std::string condition_of(Store& store, const GameFilter& filter) {
  std::string condition = "1";
  if (!filter.with_withdrawn) {
    condition +=
        " AND NOT EXISTS (SELECT 1 FROM withdrawals w WHERE w.event = games.event AND w.player IN "
        "(p1, p2))";
  }
  if (const auto& excluded = store.excluded_players(); !excluded.empty()) {
    condition += fmt::format(" AND p1 NOT IN ({0}) AND p2 NOT IN ({0})", fmt::join(excluded, ","));
  }
  if (filter.after != 0) condition += fmt::format(" AND id > {}", filter.after);
  if (filter.player != 0) condition += fmt::format(" AND {} IN (p1, p2)", filter.player);
  if (!filter.events.empty()) {
    // The plus keeps SQLite off the event's index when only the newest rows are wanted.
    condition += fmt::format(" AND {}event IN ({})", filter.after != 0 ? "+" : "",
                             fmt::join(filter.events, ","));
  }
  if (!filter.variants.empty()) {
    condition += fmt::format(" AND variant IN ({})", fmt::join(filter.variants, ","));
  }
  return condition;
}

template <typename IntegerAt>
GameSummary summary_from(const IntegerAt& integer_at) {
  return {.id = integer_at(0),
          .event = integer_at(1),
          .number = integer_at(2),
          .pair = integer_at(3),
          .variant = integer_at(4),
          .p1 = integer_at(5),
          .p2 = integer_at(6),
          .result = static_cast<GameResult>(integer_at(7)),
          .reason = static_cast<EndReason>(integer_at(8)),
          .line = static_cast<std::uint64_t>(integer_at(9))};
}

/// Detects games whose event, variant or players have been deleted by hand.
class Orphans {
 public:
  explicit Orphans(Store& store) : store_(store) {}

  /// Call it while a query runs, so that it reads the same snapshot as that query.
  bool holds(const GameSummary& game) {
    const bool whole = has(events_, game.event) && has(variants_, game.variant) &&
                       has(players_, game.p1) && has(players_, game.p2);
    if (!whole) ++count_;
    return !whole;
  }

  void report() const {
    if (count_ == 0) return;
    store_.warn_of(fmt::format("{} left out, whose event, variant or player has been deleted",
                               counted(count_, "game")));
  }

 private:
  /// Rows are looked up on demand. Otherwise reading one game would cost as much as listing all
  /// events.
  struct Table {
    const char* name;
    std::vector<bool> found{};  ///< By id.
  };

  bool has(Table& table, RowId id) {
    if (id >= 0 && id < std::ssize(table.found) && table.found[id]) return true;
    auto& rows = store_.prepared(fmt::format("SELECT 1 FROM {} WHERE id = ?", table.name));
    bool exists = false;
    for (rows.bind(1, id); rows.executeStep();) exists = true;
    if (exists && id >= 0 && id < max_remembered_id) {
      if (id >= std::ssize(table.found)) table.found.resize(id + 1);
      table.found[id] = true;
    }
    return exists;
  }

  static constexpr RowId max_remembered_id = 1 << 24;
  Store& store_;
  Table events_{"events"}, variants_{"variants"}, players_{"players"};
  std::int64_t count_ = 0;
};

void read_games_where(Store& store, const std::string& condition,
                      const std::function<void(const GameRecord&)>& visit) {
  SQLite::Statement rows(
      store.sql(), fmt::format("SELECT {}, round, opening, moves, stats, detail, started, host "
                               "FROM games LEFT JOIN game_details d ON d.game = id LEFT JOIN "
                               "game_hosts h ON h.game = id WHERE {} ORDER BY event, number",
                               summary_columns, condition));
  SQLite::Statement tags(store.sql(),
                         "SELECT name, value FROM game_tags WHERE game = ? ORDER BY place");
  Orphans orphans(store);
  while (rows.executeStep()) {
    GameRecord game{summary_from([&](int column) { return rows.getColumn(column).getInt64(); })};
    if (orphans.holds(game)) continue;
    if (rows.isColumnNull(12)) store.warn_of("the moves of some games have been deleted");
    game.round = rows.getColumn(10).getInt64();
    game.opening = rows.getColumn(11).getString();
    game.moves = rows.getColumn(12).getString();
    game.stats = decode_move_stats(rows.getColumn(13).getText());
    game.detail = rows.getColumn(14).getString();
    game.started = rows.getColumn(15).getString();
    game.host = rows.getColumn(16).getString();
    tags.reset();
    tags.bind(1, game.id);
    while (tags.executeStep()) {
      game.tags.emplace_back(tags.getColumn(0).getString(), tags.getColumn(1).getString());
    }
    visit(game);
  }
  orphans.report();
}

}  // namespace

bool Store::add_game(const GameRecord& game) {
  const std::string opening = valid_utf8(game.opening);
  const std::string moves = valid_utf8(game.moves);
  bool added = false;
  transaction([&] {
    auto& summary = prepared(
        "INSERT INTO games VALUES (NULL, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (event, number) DO NOTHING");
    SQLite::bind(summary, game.event, game.number, game.pair, game.variant, game.p1, game.p2,
                 static_cast<int>(game.result), static_cast<int>(game.reason),
                 static_cast<std::int64_t>(line_hash(opening, moves)));
    added = summary.exec() == 1;
    if (!added) return;
    const RowId id = sql().getLastInsertRowid();
    // A game that a user deleted by hand may have left its details, tags and host behind.
    for (const char* removal :
         {"DELETE FROM game_tags WHERE game = ?", "DELETE FROM game_hosts WHERE game = ?"}) {
      auto& old_rows = prepared(removal);
      old_rows.bind(1, id);
      old_rows.exec();
    }
    if (!game.host.empty()) {
      auto& host = prepared("INSERT INTO game_hosts VALUES (?, ?)");
      SQLite::bind(host, id, valid_utf8(game.host));
      host.exec();
    }
    auto& details = prepared("REPLACE INTO game_details VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    SQLite::bind(details, id, game.round, count_plies(moves), valid_utf8(game.started),
                 valid_utf8(game.detail), opening, moves, encode_move_stats(game.stats));
    details.exec();
    for (int place = 0; const auto& [name, value] : game.tags) {
      auto& tag = prepared("INSERT INTO game_tags VALUES (?, ?, ?, ?)");
      SQLite::bind(tag, id, ++place, valid_utf8(name), valid_utf8(value));
      tag.exec();
    }
  });
  return added;
}

void Store::as_of_now(const std::function<void()>& work) {
  reading([&] {
    const SQLite::Transaction rolled_back_at_its_end(sql());
    work();
  });
}

std::int64_t Store::count_results(RowId event) {
  std::int64_t count = 0;
  reading([&] {
    count = sql()
                .execAndGet(fmt::format(
                    "SELECT (SELECT count(*) FROM games WHERE {}) + count(*) FROM answers WHERE "
                    "event = {} AND (event, player) NOT IN (SELECT * FROM withdrawals)",
                    condition_of(*this, {.events = {event}}), event))
                .getInt64();
  });
  return count;
}

std::optional<GameRecord> Store::game(RowId event, std::int64_t number) {
  std::optional<GameRecord> found;
  reading([&] {
    read_games_where(
        *this, fmt::format("{} AND number = {}", condition_of(*this, {.events = {event}}), number),
        [&](const GameRecord& record) { found = record; });
  });
  return found;
}

void Store::scan_games(const GameFilter& filter,
                       const std::function<void(const GameSummary&)>& visit) {
  reading([&] {
    const std::string query =
        fmt::format("SELECT {} FROM games WHERE {}{}", summary_columns, condition_of(*this, filter),
                    filter.events.size() == 1 ? " ORDER BY number" : "");

    // Use the C interface for speed: SQLiteCpp updates a reference count for every column read.
    sqlite3_stmt* rows = nullptr;
    sql().check(sqlite3_prepare_v2(sql().getHandle(), query.c_str(), -1, &rows, nullptr));
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(rows, sqlite3_finalize);
    int status = SQLITE_OK;
    Orphans orphans(*this);
    while ((status = sqlite3_step(rows)) == SQLITE_ROW) {
      const GameSummary game =
          summary_from([&](int column) { return sqlite3_column_int64(rows, column); });
      if (!orphans.holds(game)) visit(game);
    }
    if (status != SQLITE_DONE) sql().check(status);
    orphans.report();
  });
}

void Store::read_games(const GameFilter& filter,
                       const std::function<void(const GameRecord&)>& visit) {
  reading([&] { read_games_where(*this, condition_of(*this, filter), visit); });
}

}  // namespace tiaojia::arena
