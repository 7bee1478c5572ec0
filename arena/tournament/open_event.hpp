#pragma once

#include <memory>
#include <string>

#include "arena/store/event_lock.hpp"
#include "arena/tournament/preflight.hpp"
#include "arena/tournament/ready_event.hpp"

namespace tiaojia::arena {

/// An event that is stored and locked. Only the thread that stores may see more than its base.
struct OpenEvent : ReadyEvent {
  std::unique_ptr<Store> store{};
  std::unique_ptr<EventLock> lock{};
};

/// For `run`: a new event, or the stored one of that name, extended if more is asked for.
/// Nothing is stored unless the players start.
OpenEvent open_event(RunSettings settings, const std::filesystem::path& database,
                     const HostMaker& make_host);

/// For `resume`: the event as the database holds it.
OpenEvent reopen_event(const std::filesystem::path& database, const std::string& name,
                       const SessionSettings& session, const HostMaker& make_host);

}  // namespace tiaojia::arena
