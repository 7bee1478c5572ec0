#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

enum class EventState { running, unfinished, finished, imported };
std::string_view name_of(EventState state);

/// How far a stored event is.
struct EventStatus {
  EventState state = EventState::unfinished;
  std::int64_t games = 0;
  /// For an event that was split: into how many shards, and which have no games or only some.
  int shard_count = 0;
  std::vector<int> missing_shards{};
  std::vector<int> unfinished_shards{};
};

EventStatus status_of(Store& store, const EventRecord& event);

}  // namespace tiaojia::arena
