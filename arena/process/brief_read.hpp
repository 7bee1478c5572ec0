#pragma once

#include <sys/types.h>

#include <chrono>
#include <span>

namespace tiaojia::arena {

inline constexpr std::chrono::milliseconds longest_brief_read{50};

/// A blocking read that returns -1 if nothing arrives within about longest_brief_read. It takes one
/// system call, where poll and read take two or three. That matters when engines answer instantly.
ssize_t read_briefly(int descriptor, std::span<char> room);

}  // namespace tiaojia::arena
