#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "arena/match/engine.hpp"
#include "arena/model/event_settings.hpp"

namespace tiaojia::arena {

/// Takes whole lines of one player's log, on any thread. Empty if no log is kept.
using LogWriter = std::function<void(std::string_view lines, const std::string& player)>;

/// Hosts for a run's engines, which write all lines to the log. A worker names its `machine`.
HostMaker engine_hosts(const SessionSettings& session, const std::atomic<bool>& stop,
                       const LogWriter& log, const std::string& machine = "");

}  // namespace tiaojia::arena
