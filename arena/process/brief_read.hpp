#pragma once

#include <sys/types.h>

#include <chrono>
#include <span>

namespace tiaojia::arena {

inline constexpr std::chrono::milliseconds longest_brief_read{50};

/// A blocking read that is interrupted after about that long, and then returns -1. It takes one
/// system call where waiting with poll takes two or three, which counts with an instant engine.
ssize_t read_briefly(int descriptor, std::span<char> room);

}  // namespace tiaojia::arena
