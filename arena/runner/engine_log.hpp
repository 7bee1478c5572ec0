#pragma once

#include <atomic>

#include "arena/runner/side_file.hpp"
#include "arena/tournament/preflight.hpp"

namespace tiaojia::arena {

/// Hosts for a run's engines. They write all lines to the log, which must outlive them.
HostMaker engine_hosts(const SessionSettings& session, SideFile& log,
                       const std::atomic<bool>& stop);

}  // namespace tiaojia::arena
