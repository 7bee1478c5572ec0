#pragma once

#include <vector>

#include "arena/model/event_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

/// One use of -worker, which may name several hosts of ssh. Throws UsageError.
std::vector<WorkerSettings> read_workers(const Directive& given);

}  // namespace tiaojia::arena
