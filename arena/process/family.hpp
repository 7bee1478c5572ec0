#pragma once

#include <sys/types.h>

#include <string_view>
#include <vector>

namespace tiaojia::arena {

/// A child that leads its process group, and its descendants.
std::vector<pid_t> family_of(pid_t leader);

/// Throws if /proc does not list children. The feature named by `guard` would then miss them.
void require_family_lists(std::string_view guard);

std::vector<pid_t> threads_of(pid_t process);

/// Sends SIGSTOP to the whole family, and returns the ids of the stopped processes.
std::vector<pid_t> stop_family(pid_t leader);

}  // namespace tiaojia::arena
