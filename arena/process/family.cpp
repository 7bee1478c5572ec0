#include "arena/process/family.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <stdexcept>

#include "arena/process/reaper.hpp"

namespace tiaojia::arena {

void require_family_lists(std::string_view guard) {
  if (access("/proc/thread-self/children", R_OK) == 0) return;
  throw std::runtime_error(fmt::format(
      "{} cannot work here, since /proc does not list child processes. Use a kernel with "
      "CONFIG_PROC_CHILDREN, or go without that guard",
      guard));
}

std::vector<pid_t> threads_of(pid_t process) {
  std::vector<pid_t> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", process), gone), end;
       task != end; task.increment(gone))
    threads.push_back(std::stoi(task->path().filename()));
  return threads;
}

std::vector<pid_t> family_of(pid_t leader) {
  std::vector<pid_t> family = children_of(getpid(), getpid());
  // Orphaned descendants become our children, but stay in the leader's process group.
  std::erase_if(family, [&](pid_t child) { return child == leader || getpgid(child) != leader; });
  family.push_back(leader);
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (const pid_t thread : threads_of(family[i])) {
      const auto children = children_of(family[i], thread);
      family.insert(family.end(), children.begin(), children.end());
    }
  }
  return family;
}

std::vector<pid_t> stop_family(pid_t leader) {
  constexpr int max_looks = 10;
  std::vector<pid_t> stopped;
  // Repeat, since a process may have forked before it was stopped.
  for (int look = 0; look < max_looks; ++look) {
    const std::size_t before = stopped.size();
    for (const pid_t process : family_of(leader)) {
      if (std::ranges::count(stopped, process) == 0 && kill(process, SIGSTOP) == 0)
        stopped.push_back(process);
    }
    if (stopped.size() == before) break;
  }
  return stopped;
}

}  // namespace tiaojia::arena
