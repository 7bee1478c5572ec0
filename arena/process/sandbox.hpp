#pragma once

#include "arena/process/launch.hpp"

namespace tiaojia::arena {

/// Where a confined program finds others.
inline constexpr const char* system_path = "/usr/local/bin:/usr/bin:/bin";

/// The same program under bubblewrap. It sees the system, itself and `shown`, all read only, and
/// a /tmp of its own; it has no network and no rights, and ends with the thread that starts it.
LaunchSettings confined(const LaunchSettings& open, std::vector<std::filesystem::path> shown);

/// Throws unless a program can be confined on this machine.
void require_sandbox();

}  // namespace tiaojia::arena
