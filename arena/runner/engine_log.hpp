#pragma once

#include <atomic>

#include "arena/tournament/preflight.hpp"

namespace tiaojia::arena {

/// Hosts for a run's engines. With -log they write all lines to that file, which is opened now.
HostMaker engine_hosts(const SessionSettings& session, const std::atomic<bool>& stop);

}  // namespace tiaojia::arena
