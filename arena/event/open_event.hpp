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
  std::vector<std::string> books{};  ///< The book lines of each variant.
  Words notes{};
};

/// Creates the event, or opens the stored event of that name and extends it if the request asks for
/// more. Nothing is stored unless the players start.
OpenEvent open_event(EventRequest request, const std::filesystem::path& database,
                     VariantCache& cache);

/// The request that resumes a stored event unchanged. Throws for an imported event.
EventRequest request_to_resume(const EventRecord& event);

/// Inherits -sandbox and -freeze-idle from the earlier event, so that forgetting a flag does not
/// run untrusted bots unconfined.
void keep_confinement(const EventRecord& earlier, EventRequest& request);

}  // namespace tiaojia::arena
