#include "arena/store/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <set>
#include <stdexcept>

#include "arena/base/console.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

constexpr const char* select_players =
    "SELECT id, name, label, fingerprint, version, command, options, limits FROM players";
constexpr const char* select_variants =
    "SELECT id, name, label, fingerprint, definition FROM variants";

template <typename Record, int Columns>
Record row_with_id(Store& store, const std::string& select, RowId id) {
  std::optional<Record> record;
  store.reading([&] {
    auto& rows = store.prepared(select + " WHERE id = ?");
    for (rows.bind(1, id); rows.executeStep();) record = rows.getColumns<Record, Columns>();
  });
  return record.value();
}

}  // namespace

Store::Store(std::filesystem::path path, Mode mode) : path_(std::move(path)) {
  try {
    connection_ = std::make_unique<Connection>(path_, mode == Mode::create);
  } catch (const std::exception& error) {
    fail("open", error);
  }
}

Store::~Store() = default;

SQLite::Statement& Store::prepared(const std::string& text) {
  auto& statement = statements_[text];
  if (!statement) statement = std::make_unique<SQLite::Statement>(sql(), text);
  statement->tryReset();
  return *statement;
}

void Store::fail(std::string_view action, const std::exception& error) const {
  const auto* failure = dynamic_cast<const SQLite::Exception*>(&error);
  if (failure != nullptr && failure->getErrorCode() == SQLITE_BUSY && stop_signal_came()) {
    throw Interrupted();
  }
  throw std::runtime_error(
      fmt::format("cannot {} the database {}: {}", action, path_.string(), error.what()));
}

void Store::warn_of(const std::string& damage) const { warn_once(path_.string() + ": " + damage); }

void Store::reading(const std::function<void()>& work) {
  const auto require_unchanged = [&] {
    try {
      connection_->require_unchanged();
    } catch (const std::runtime_error& error) {
      fail("read", error);
    }
  };
  try {
    work();
  } catch (const SQLite::Exception& error) {
    require_unchanged();
    fail("read", error);
  }
  require_unchanged();
}

void Store::transaction(const std::function<void()>& work) {
  const bool outermost = sqlite3_get_autocommit(sql().getHandle()) != 0;
  try {
    // IMMEDIATE waits for other writers; a reader that turns writer would fail at once.
    if (outermost) prepared("BEGIN IMMEDIATE").exec();
    work();
    if (!outermost) return;
    prepared("COMMIT").exec();
  } catch (const SQLite::Exception& error) {
    if (outermost) sql().tryExec("ROLLBACK");
    fail("write to", error);
  } catch (...) {
    if (outermost) sql().tryExec("ROLLBACK");
    throw;
  }
  try {
    connection_->note_commit();
  } catch (const std::runtime_error& error) {
    fail("write to", error);
  }
}

void Store::checkpoint_if_due() {
  try {
    connection_->checkpoint_if_due();
  } catch (const std::runtime_error& error) {
    fail("write to", error);
  }
}

RowId Store::unused_id(const std::string& table, const char* references) {
  // Once for a connection, since it may take a scan of all games.
  const auto [largest, is_new] = largest_references_.try_emplace(table);
  if (is_new) {
    largest->second =
        sql().execAndGet(fmt::format("SELECT max(id) FROM ({})", references)).getInt64();
  }
  return 1 + std::max(largest->second, sql().execAndGet("SELECT max(id) FROM " + table).getInt64());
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
    SQLite::Statement known(sql(),
                            std::string(select_players) + " WHERE name = ? AND fingerprint = ?");
    SQLite::bind(known, player.name, player.fingerprint);
    if (known.executeStep()) {
      player = known.getColumns<PlayerRecord, 8>();
      return;
    }
    player.label = unused_label("players", "label", player.name);
    player.id =
        unused_id("players",
                  "SELECT max(p1, p2) AS id FROM games UNION ALL SELECT player FROM event_players");
    auto& insert = prepared("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    SQLite::bind(insert, player.id, player.name, player.label, player.fingerprint,
                 valid_utf8(player.version), valid_utf8(player.command), valid_utf8(player.options),
                 player.limits);
    insert.exec();
  });
  return player;
}

VariantRecord Store::add_variant(VariantRecord variant) {
  variant.name = valid_utf8(variant.name);
  transaction([&] {
    SQLite::Statement known(sql(),
                            std::string(select_variants) + " WHERE name = ? AND fingerprint = ?");
    SQLite::bind(known, variant.name, variant.fingerprint);
    if (known.executeStep()) {
      variant = known.getColumns<VariantRecord, 5>();
      return;
    }
    variant.label = unused_label("variants", "label", variant.name);
    variant.id = unused_id(
        "variants", "SELECT variant AS id FROM games UNION ALL SELECT variant FROM event_variants");
    auto& insert = prepared("INSERT INTO variants VALUES (?, ?, ?, ?, ?)");
    SQLite::bind(insert, variant.id, variant.name, variant.label, variant.fingerprint,
                 valid_utf8(variant.definition));
    insert.exec();
  });
  return variant;
}

std::map<RowId, PlayerRecord> Store::players() {
  std::map<RowId, PlayerRecord> all;
  reading([&] {
    for (auto& rows = prepared(select_players); rows.executeStep();) {
      all[rows.getColumn(0).getInt64()] = as_shown(rows.getColumns<PlayerRecord, 8>());
    }
  });
  return all;
}

PlayerRecord Store::player(RowId id) {
  return as_shown(row_with_id<PlayerRecord, 8>(*this, select_players, id));
}

VariantRecord Store::variant(RowId id) {
  return row_with_id<VariantRecord, 5>(*this, select_variants, id);
}

PlayerRecord Store::as_shown(PlayerRecord player) const {
  if (!is_hidden(player.id)) return player;
  return {.id = player.id, .name = aliases_.at(player.id), .label = aliases_.at(player.id)};
}

void Store::hide_players(const std::vector<std::string>& labels) {
  std::set<std::string> names;
  for (const std::string& label : labels) names.insert(require_player(label).name);
  for (const auto& [id, player] : players()) {
    if (!names.contains(player.name)) continue;
    aliases_.emplace(id, unused_player_label(fmt::format("(hidden {})", aliases_.size() + 1)));
  }
}

PlayerRecord Store::require_player(const std::string& label) {
  std::vector<std::string> labels;
  for (const auto& [id, player] : players()) {
    if (player.label == label) return player;
    labels.push_back(printable(player.label));
  }
  throw std::runtime_error(fmt::format("{} has no player named '{}'{}", path_.string(),
                                       printable(label), did_you_mean(label, labels)));
}

void Store::relabel_player(RowId player, const std::string& label) {
  transaction([&] {
    auto& update = prepared("UPDATE OR IGNORE players SET label = ? WHERE id = ?");
    SQLite::bind(update, valid_utf8(label), player);
    if (update.exec() == 0)
      throw std::runtime_error(fmt::format("another player is named '{}'", printable(label)));
    note_edit("player", player);
  });
}

void Store::exclude_players(const std::vector<std::string>& labels) {
  for (const std::string& label : labels) excluded_.push_back(require_player(label).id);
  warn_of_namesakes(excluded_);
}

void Store::warn_of_namesakes(const std::vector<RowId>& excluded) {
  if (excluded.empty()) return;
  const auto all = players();
  for (const EventRecord& event : events()) {
    for (const Participant& player : event.players) {
      const RowId id = player.id;
      if (player.withdrawn || std::ranges::count(excluded, id) > 0) continue;
      for (const RowId gone : excluded) {
        if (!all.contains(id) || all.at(id).name != all.at(gone).name) continue;
        warn_once(printable(fmt::format("-exclude {} does not exclude its other version {}",
                                        all.at(gone).label, all.at(id).label)));
      }
    }
  }
}

std::map<RowId, VariantRecord> Store::variants() {
  std::map<RowId, VariantRecord> all;
  reading([&] {
    for (auto& rows = prepared(select_variants); rows.executeStep();) {
      all[rows.getColumn(0).getInt64()] = rows.getColumns<VariantRecord, 5>();
    }
  });
  return all;
}

}  // namespace tiaojia::arena
