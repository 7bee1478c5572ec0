#pragma once

#include <filesystem>

#include "arena/model/event.hpp"
#include "arena/settings/run_settings.hpp"

namespace tiaojia::arena {

/// Adds what -from and -top take from an earlier event, and the opponents and settings that a
/// newcomer is placed by.
void take_from_earlier_events(EventRequest& request, RunSettings& settings,
                              const std::filesystem::path& database);

}  // namespace tiaojia::arena
