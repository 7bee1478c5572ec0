#pragma once

#include <atomic>

#include "arena/match/engine.hpp"
#include "arena/model/event_settings.hpp"
#include "arena/runner/side_file.hpp"

namespace tiaojia::arena {

/// Hosts for a run's engines. They write all lines to the log, which must outlive them.
HostMaker engine_hosts(const SessionSettings& session, SideFile& log,
                       const std::atomic<bool>& stop);

}  // namespace tiaojia::arena
