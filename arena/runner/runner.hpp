#pragma once

#include <functional>

#include "arena/tournament/open_event.hpp"

namespace tiaojia::arena {

/// Opens an event with `open` and plays what is missing of it, until that is done, its test is
/// decided or a signal comes. Returns the exit status. No output may go to one of `inputs`.
int run_event(const SessionSettings& session, const std::filesystem::path& database,
              const std::vector<std::filesystem::path>& inputs,
              const std::function<OpenEvent(const HostMaker&)>& open);

/// The same for the event that the settings describe, which may be stored already.
int run_as_asked(const RunSettings& settings, const std::filesystem::path& database,
                 const std::filesystem::path& event_file = {});

}  // namespace tiaojia::arena
