#pragma once

#include <string>

#include "arena/display/display.hpp"
#include "arena/schedulers/scheduler.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// Shows the results at the end of a run, and how to go on if it is not finished.
void conclude(RunEnd end, const RunSnapshot& run, const Scheduler& scheduler, Store& store,
              Display& display);

std::string resume_command(const RunSnapshot& run);

}  // namespace tiaojia::arena
