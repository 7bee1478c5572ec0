// The rest of posix.cpp for a system that is not Linux, such as macOS or emscripten.
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "engine/support/limits.hpp"
#include "engine/support/platform.hpp"

namespace tiaojia {

int all_cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

std::uint64_t usable_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

void platform::prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

}  // namespace tiaojia
