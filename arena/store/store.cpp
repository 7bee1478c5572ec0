#include "arena/store/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/store/schema.hpp"

namespace tiaojia::arena {
namespace {

/// Long enough to sit out another program's import of millions of games.
constexpr int busy_timeout_ms = 10 * 60 * 1000;

constexpr const char* select_players =
    "SELECT id, name, label, fingerprint, version, command, options, limits FROM players";
constexpr const char* select_variants =
    "SELECT id, name, label, fingerprint, definition FROM variants";

}  // namespace

Store::Store(std::filesystem::path path, Mode mode) : path_(std::move(path)) {
  const bool create = mode == Mode::create;
  try {
    if (path_.empty()) throw std::runtime_error("the file name is empty");
    if (std::filesystem::is_directory(path_)) throw std::runtime_error("it is a folder");
    if (!create && !std::filesystem::exists(path_)) throw std::runtime_error("no such file");
    // An absolute path is never taken for ":memory:" or a URI.
    const auto file = std::filesystem::absolute(path_);
    if (!std::filesystem::exists(file.parent_path())) throw std::runtime_error("no such folder");
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    sql_ = std::make_unique<SQLite::Database>(file.string(), flags, busy_timeout_ms);
    prepare_schema(*sql_, create);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("cannot open the database {}: {}", path_.string(), error.what()));
  }
}

Store::~Store() = default;

SQLite::Statement& Store::prepared(const std::string& text) {
  auto& statement = statements_[text];
  if (!statement) statement = std::make_unique<SQLite::Statement>(*sql_, text);
  statement->tryReset();
  return *statement;
}

void Store::transaction(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(sql_->getHandle()) == 0) return work();
  try {
    // IMMEDIATE waits for other writers; a reader that turns writer would fail at once.
    prepared("BEGIN IMMEDIATE").exec();
    work();
    prepared("COMMIT").exec();
  } catch (const SQLite::Exception& error) {
    sql_->tryExec("ROLLBACK");
    throw std::runtime_error(
        fmt::format("cannot write to the database {}: {}", path_.string(), error.what()));
  } catch (...) {
    sql_->tryExec("ROLLBACK");
    throw;
  }
}

std::string Store::unused_label(const std::string& table, const std::string& column,
                                const std::string& name) {
  const std::string query = fmt::format("SELECT 1 FROM {} WHERE {} = ?", table, column);
  for (int copy = 1;; ++copy) {
    std::string label = copy == 1 ? name : fmt::format("{}#{}", name, copy);
    auto& taken = prepared(query);
    taken.bind(1, label);
    if (!taken.executeStep()) return label;
  }
}

PlayerRecord Store::add_player(PlayerRecord player) {
  player.name = valid_utf8(player.name);
  transaction([&] {
    SQLite::Statement known(*sql_,
                            std::string(select_players) + " WHERE name = ? AND fingerprint = ?");
    SQLite::bind(known, player.name, player.fingerprint);
    if (known.executeStep()) {
      player = known.getColumns<PlayerRecord, 8>();
      return;
    }
    player.label = unused_label("players", "label", player.name);
    auto& insert = prepared("INSERT INTO players VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)");
    SQLite::bind(insert, player.name, player.label, player.fingerprint, valid_utf8(player.version),
                 valid_utf8(player.command), valid_utf8(player.options), player.limits);
    insert.exec();
    player.id = sql_->getLastInsertRowid();
  });
  return player;
}

VariantRecord Store::add_variant(VariantRecord variant) {
  variant.name = valid_utf8(variant.name);
  transaction([&] {
    SQLite::Statement known(*sql_,
                            std::string(select_variants) + " WHERE name = ? AND fingerprint = ?");
    SQLite::bind(known, variant.name, variant.fingerprint);
    if (known.executeStep()) {
      variant = known.getColumns<VariantRecord, 5>();
      return;
    }
    variant.label = unused_label("variants", "label", variant.name);
    auto& insert = prepared("INSERT INTO variants VALUES (NULL, ?, ?, ?, ?)");
    SQLite::bind(insert, variant.name, variant.label, variant.fingerprint,
                 valid_utf8(variant.definition));
    insert.exec();
    variant.id = sql_->getLastInsertRowid();
  });
  return variant;
}

std::map<RowId, PlayerRecord> Store::players() {
  std::map<RowId, PlayerRecord> all;
  for (auto& rows = prepared(select_players); rows.executeStep();) {
    all[rows.getColumn(0).getInt64()] = rows.getColumns<PlayerRecord, 8>();
  }
  return all;
}

std::map<RowId, VariantRecord> Store::variants() {
  std::map<RowId, VariantRecord> all;
  for (auto& rows = prepared(select_variants); rows.executeStep();) {
    all[rows.getColumn(0).getInt64()] = rows.getColumns<VariantRecord, 5>();
  }
  return all;
}

}  // namespace tiaojia::arena
