#pragma once

#include <string>
#include <vector>

namespace tiaojia::arena {

/// The processors that this program may use: one of each core first, then their SMT siblings.
std::vector<int> usable_processors();

/// Binds the calling thread, and the children that it starts from now on.
void bind_thread_to(const std::vector<int>& processors);

}  // namespace tiaojia::arena
