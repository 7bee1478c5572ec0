#include "arena/process/memory_cap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <map>
#include <vector>

#include "arena/process/family.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::chrono::milliseconds time_between_looks{20};

/// The lines of a file in /proc that read "Name: 12 kB".
std::map<std::string, std::int64_t> kilobytes_in(pid_t process, const char* file) {
  std::map<std::string, std::int64_t> sizes;
  std::ifstream lines(fmt::format("/proc/{}/{}", process, file));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = line.find(':');
    if (line.ends_with(" kB") && colon != std::string::npos)
      sizes[line.substr(0, colon)] = std::strtoll(&line[colon + 1], nullptr, 10);
  }
  return sizes;
}

/// Exact only near the cap, since sharing out common pages makes the kernel walk all of them.
/// Unchanged pages of files do not count: they are the kernel's cache.
std::int64_t kilobytes_held(const std::vector<pid_t>& family, std::int64_t cap) {
  std::int64_t at_most = 0;
  for (const pid_t process : family) {
    auto status = kilobytes_in(process, "status");
    at_most += status["VmRSS"] + status["VmSwap"];
  }
  if (at_most <= cap) return at_most;
  std::int64_t shares = 0;
  for (const pid_t process : family) {
    auto own = kilobytes_in(process, "smaps_rollup");
    if (own.empty()) own = kilobytes_in(process, "status");
    shares += std::max({own["Pss_Anon"] + own["Pss_Shmem"], own["Pss_Dirty"],
                        own["RssAnon"] + own["RssShmem"]}) +
              own["SwapPss"];
  }
  return shares;
}

}  // namespace

MemoryCap::MemoryCap(pid_t child, std::int64_t megabytes)
    : watcher_([this, child, cap = megabytes << 10](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never;
        while (!never.wait_for(lock, stop, time_between_looks,
                               [&] { return stop.stop_requested(); })) {
          const std::vector<pid_t> family = family_of(child);
          const std::int64_t held = kilobytes_held(family, cap);
          if (held <= cap) continue;
          fatal_megabytes_ = (held + 1023) >> 10;
          for (const pid_t process : family) kill(process, SIGKILL);
          return;
        }
      }) {}

}  // namespace tiaojia::arena
