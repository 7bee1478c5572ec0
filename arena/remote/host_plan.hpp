#pragma once

#include <string>
#include <vector>

#include "arena/model/event_settings.hpp"
#include "arena/process/launch.hpp"

namespace tiaojia::arena {

/// How to reach one worker.
struct HostPlan {
  WorkerSettings settings;  ///< With the name and the slots that ssh and Slurm imply.
  LaunchSettings launch;
};

/// One for each worker, and for `slurm` one for each node. Throws if a command cannot be found, or
/// there is no allocation.
std::vector<HostPlan> plan_hosts(const std::vector<WorkerSettings>& workers);

std::string name_of_this_host();

}  // namespace tiaojia::arena
