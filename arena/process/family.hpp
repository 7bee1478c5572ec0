#pragma once

#include <sys/types.h>

#include <vector>

namespace tiaojia::arena {

/// A child that leads its process group, and its descendants.
std::vector<pid_t> family_of(pid_t leader);

/// Stops all of them, and returns who they were.
std::vector<pid_t> stop_family(pid_t leader);

}  // namespace tiaojia::arena
