#include "arena/tournament/event_edits.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/store/event_lock.hpp"
#include "arena/store/store.hpp"
#include "arena/tournament/contest.hpp"

namespace tiaojia::arena {
namespace {

/// A mistyped name must not leave a new database behind.
std::filesystem::path existing_database(const std::filesystem::path& path) {
  const Store trial(path, Store::Mode::existing);
  return path;
}

struct LockedEvent {
  LockedEvent(const std::filesystem::path& database, const std::string& name)
      : store(existing_database(database), Store::Mode::create),
        lock(store, store.require_event(name)),
        record(store.require_event(name)) {}

  std::int64_t count_games(RowId player = 0) {
    std::int64_t count = 0;
    store.scan_games({.events = {record.id}, .with_withdrawn = true}, [&](const GameSummary& game) {
      if (player == 0 || player == game.p1 || player == game.p2) ++count;
    });
    return count;
  }

  Store store;
  EventLock lock;
  EventRecord record;  ///< Read under the lock.
};

}  // namespace

std::int64_t set_withdrawn(const std::filesystem::path& database, const std::string& event,
                           const std::string& player, bool withdrawn) {
  LockedEvent locked(database, event);
  EventRecord& record = locked.record;
  const int place = place_in_event(locked.store, record, player);
  const RowId id = record.players[place];
  if (record.has_withdrawn(id) == withdrawn) {
    throw std::runtime_error(printable(player) + (withdrawn ? " has been withdrawn already"
                                                            : " has not been withdrawn"));
  }
  if (record.sprt || record.players.size() == 1)
    throw std::runtime_error(
        printable(player) + " plays in every game of a test or a tuning; delete the event instead");
  std::erase(record.withdrawn, id);
  if (withdrawn) record.withdrawn.push_back(id);
  if (!record.settings.empty()) {
    const EventPlan plan = stored_outline(record);
    if (plan.players[place].replaced)
      throw std::runtime_error(printable(player) +
                               " has been replaced; replace its successor to bring it back");
    if (!withdrawn && plan.play.format.kind == Format::Kind::knockout &&
        draw_of(locked.store, record, plan).has_passed_over(place)) {
      throw std::runtime_error("the knockout has gone on without " + printable(player));
    }
    record.planned_games = planned_games(locked.store, record, plan);
  }
  locked.store.save_event(record);
  return locked.count_games(id);
}

void rename_event(const std::filesystem::path& database, const std::string& event,
                  const std::string& name) {
  LockedEvent locked(database, event);
  locked.store.transaction([&] {
    if (locked.store.event_named(name))
      throw std::runtime_error(fmt::format("an event is named '{}' already", printable(name)));
    locked.record.name = name;
    locked.store.save_event(locked.record);
  });
}

void rename_player(const std::filesystem::path& database, const std::string& player,
                   const std::string& label) {
  Store store(existing_database(database), Store::Mode::create);
  store.transaction([&] { store.relabel_player(store.require_player(player).id, label); });
}

bool delete_event(const std::filesystem::path& database, const std::string& event,
                  const std::function<bool(std::int64_t)>& confirm) {
  LockedEvent locked(database, event);
  if (!confirm(locked.count_games())) return false;
  locked.store.delete_event(locked.record.id);
  return true;
}

}  // namespace tiaojia::arena
