#pragma once

#include <functional>

#include "arena/tournament/open_event.hpp"

namespace tiaojia::arena {

/// Opens an event with `open` and plays what is missing of it, until that is done, its test is
/// decided or a signal comes. Returns the exit status.
int run_event(const SessionSettings& session, const std::filesystem::path& database,
              const std::function<OpenEvent(const HostMaker&)>& open);

}  // namespace tiaojia::arena
