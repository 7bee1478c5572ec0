#include "arena/event/event_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "arena/base/unicode.hpp"
#include "arena/event/progress.hpp"
#include "arena/standings/results.hpp"
#include "arena/store/event_lock.hpp"
#include "arena/store/store.hpp"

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

  void save() {
    store.transaction([&] {
      store.save_event(record);
      store.note_edit("event", record.id);
    });
  }

  Store store;
  EventLock lock;
  EventRecord record;  ///< Read under the lock.
};

}  // namespace

int index_in_event(const EventSpec& event, const std::string& label) {
  const Words entrants = entrant_names(event);
  for (int index = 0; index < std::ssize(entrants); ++index) {
    const Participant& player = event.players[index];
    if (entrants[index] == label && !player.replaced && !player.engine.copy.empty()) return index;
  }
  Words labels;
  for (const Participant& player : event.players) {
    if (player.label == label) return static_cast<int>(labels.size());
    labels.push_back(player.label);
  }
  fail_on_unknown("player of this event", label, labels);
}

std::int64_t set_withdrawn(const std::filesystem::path& database, const std::string& event,
                           const std::string& player, bool withdrawn) {
  LockedEvent locked(database, event);
  EventRecord& record = locked.record;
  const int index = index_in_event(record, player);
  Participant& participant = record.players[index];
  if (std::exchange(participant.withdrawn, withdrawn) == withdrawn) {
    throw std::runtime_error(printable(player) + (withdrawn ? " has been withdrawn already"
                                                            : " has not been withdrawn"));
  }
  if (record.sprt || record.players.size() == 1)
    throw std::runtime_error(printable(player) +
                             " plays in every game of this event; delete the event instead");
  if (participant.replaced)
    throw std::runtime_error(printable(player) +
                             " has been replaced; replace its successor to bring it back");
  if (!record.is_imported()) {
    const auto scheduler = load_scheduler(locked.store, record);
    if (!withdrawn) scheduler->require_room_for(index);
    note_progress(record, *scheduler);
  }
  locked.save();
  return locked.count_games(participant.id);
}

void rename_event(const std::filesystem::path& database, const std::string& event,
                  const std::string& name) {
  LockedEvent locked(database, event);
  locked.store.transaction([&] {
    if (locked.store.event_named(name))
      throw std::runtime_error(fmt::format("an event is named '{}' already", printable(name)));
    locked.record.name = name;
    locked.save();
  });
}

void rename_player(const std::filesystem::path& database, const std::string& player,
                   const std::string& label) {
  Store store(existing_database(database), Store::Mode::create);
  store.transaction([&] {
    const PlayerRecord first = store.require_player(player);
    store.relabel_player(first.id, label);
    // All versions of an entrant share one name, so rename the other versions too.
    std::set<RowId> versions;
    for (const EventRecord& event : store.events()) {
      for (const Participant& one : event.players) {
        if (!one.engine.copy.empty() && one.engine.name == first.name && one.entrant() == player)
          versions.insert(one.id);
      }
    }
    for (const RowId id : versions) store.relabel_player(id, store.unused_player_label(label));
  });
}

void set_joined(const std::filesystem::path& database, const char* kind, const std::string& label,
                const std::optional<std::string>& target) {
  Store store(existing_database(database), Store::Mode::create);
  store.transaction([&] {
    const auto id_of = [&](const std::string& wanted) {
      if (kind == std::string_view("player")) return store.require_player(wanted).id;
      Words labels;
      for (const auto& [id, variant] : store.variants()) {
        if (labels.emplace_back(variant.label) == wanted) return id;
      }
      fail_on_unknown(kind, wanted, labels);
    };
    const RowId id = id_of(label);
    const RowId other = target ? id_of(*target) : id;
    Joins joins = store.joins(kind);
    if (target && joins(id) == joins(other))
      throw std::runtime_error(
          printable(fmt::format("{} and {} are already joined", label, *target)));
    if (const Joins::Link link = joins.links.try_emplace(id, Joins::Link{id}).first->second;
        (link.target != id) == target.has_value()) {
      throw std::runtime_error(printable(label) +
                               (target ? " is joined to another; use join -undo first"
                                       : " has not been joined to another"));
    }
    const std::int64_t now = std::chrono::system_clock::now().time_since_epoch() / Micros(1);
    store.set_join(kind, id, {other, std::max(now, joins.links[id].time + 1)});
  });
}

bool delete_event(const std::filesystem::path& database, const std::string& event,
                  const std::function<bool(std::int64_t)>& confirm) {
  LockedEvent locked(database, event);
  if (!confirm(std::max(locked.count_games(), locked.store.count_results(locked.record.id))))
    return false;
  locked.store.delete_event(locked.record.id);
  return true;
}

}  // namespace tiaojia::arena
