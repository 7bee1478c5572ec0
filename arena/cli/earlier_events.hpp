#pragma once

#include <filesystem>

#include "arena/model/event.hpp"
#include "arena/settings/run_settings.hpp"

namespace tiaojia::arena {

/// Adds the settings and players that -from and -top take from an earlier event. For `place`, adds
/// the newcomer's opponents and the settings under which they were rated.
void take_from_earlier_events(EventRequest& request, RunSettings& settings,
                              const std::filesystem::path& database);

}  // namespace tiaojia::arena
