#include "arena/tournament/event_status.hpp"

#include <algorithm>
#include <array>

#include "arena/store/event_lock.hpp"
#include "arena/tournament/contest.hpp"
#include "arena/tournament/event_plan.hpp"

namespace tiaojia::arena {
namespace {

/// By the games that are there, so a shard that was killed and then merged shows too.
void find_lacking_shards(Store& store, const EventRecord& event, EventStatus& status) {
  const int count = status.shard_count;
  std::vector<std::int64_t> stored(count);
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    if (game.pair > 0) ++stored[(game.pair - 1) % count];
  });
  const EventPlan plan = stored_outline(event);
  for (int index = 1; index <= count; ++index) {
    if (stored[index - 1] >= games_that_count(event, plan, {index, count})) continue;
    (stored[index - 1] == 0 ? status.missing_shards : status.unfinished_shards).push_back(index);
  }
}

}  // namespace

std::string_view name_of(EventState state) {
  constexpr std::array<std::string_view, 4> names = {"running", "unfinished", "finished",
                                                     "imported"};
  return names[static_cast<int>(state)];
}

EventStatus status_of(Store& store, const EventRecord& event) {
  EventStatus status{.games = store.count_games(event.id)};
  if (event.settings.empty()) {
    status.state = EventState::imported;
    return status;
  }
  const bool decided = event.sprt && !event.sprt->verdict.empty();
  if (decided ||
      ((event.planned_games > 0 || !event.sprt) && status.games >= event.planned_games)) {
    status.state = EventState::finished;
  } else if (is_being_played(store, event.id)) {
    status.state = EventState::running;
  }
  for (const Shard& shard : event.shards) {
    if (shard.count > 1) status.shard_count = std::max(status.shard_count, shard.count);
  }
  if (status.shard_count > 0) find_lacking_shards(store, event, status);
  return status;
}

}  // namespace tiaojia::arena
