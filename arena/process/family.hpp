#pragma once

#include <sys/types.h>

#include <string_view>
#include <vector>

namespace tiaojia::arena {

/// A child that leads its process group, and its descendants.
std::vector<pid_t> family_of(pid_t leader);

/// Throws if this kernel does not list children, so that `guard` would act on none of them.
void require_family_lists(std::string_view guard);

std::vector<pid_t> threads_of(pid_t process);

/// Stops all of them, and returns who they were.
std::vector<pid_t> stop_family(pid_t leader);

}  // namespace tiaojia::arena
