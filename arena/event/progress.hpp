#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "arena/schedulers/formats.hpp"
#include "arena/store/store.hpp"
#include "ratings/match.hpp"

// The state of an event, computed from its stored results and withdrawals.
namespace tiaojia::arena {

/// Returns a scheduler that knows the stored results. The store and the event must outlive it.
std::unique_ptr<Scheduler> load_scheduler(Store& store, EventRecord& event);

/// Sets the event's `planned_games` and `may_grow`. Returns whether either has changed.
bool note_progress(EventRecord& event, const Scheduler& scheduler);

RatedField rated_field(Store& store, const EventSpec& event);

/// Each player's name without the number of its version, unless another player has that name too.
Words entrant_names(const EventSpec& event);

/// The standings of any event, an imported one too.
std::vector<PointsRow> points_table(Store& store, EventRecord event);

enum class EventState { running, unfinished, finished, imported };

std::string_view name_of(EventState state);

struct EventStatus {
  EventState state = EventState::unfinished;
  std::int64_t games = 0;
  ratings::Verdict verdict{};  ///< Of a test.
  /// For an event that was split: into how many shards, and which have no games or only some.
  int shard_count = 0;
  std::vector<int> missing_shards{};
  std::vector<int> unfinished_shards{};
};

EventStatus status_of(Store& store, const EventRecord& event);

}  // namespace tiaojia::arena
