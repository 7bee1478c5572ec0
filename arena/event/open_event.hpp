#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "arena/store/event_lock.hpp"
#include "arena/store/store.hpp"
#include "arena/worker/variant_cache.hpp"

namespace tiaojia::arena {

/// An event that is stored and locked, and whose players have passed their trials.
struct OpenEvent {
  std::unique_ptr<Store> store{};
  std::unique_ptr<EventLock> lock{};
  EventRecord record{};
  std::vector<std::string> books{};  ///< The lines of each variant's.
  Words notes{};
};

/// The one way to open an event: a new one, or the stored one of that name, extended if more is
/// asked for. Nothing is stored unless the players start.
OpenEvent open_event(EventRequest request, const std::filesystem::path& database,
                     VariantCache& cache);

/// The request that goes on with a stored event as it is. Throws for an imported one.
EventRequest request_to_resume(const EventRecord& event);

/// Bots that were confined once are never run open by an oversight.
void keep_confinement(const EventRecord& earlier, EventRequest& request);

}  // namespace tiaojia::arena
