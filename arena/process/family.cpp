#include "arena/process/family.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "arena/process/reaper.hpp"

namespace tiaojia::arena {

std::vector<pid_t> family_of(pid_t leader) {
  std::vector<pid_t> family = children_of(getpid(), getpid());
  // Those whose parent has ended come to us, and stay in the group.
  std::erase_if(family, [&](pid_t child) { return child == leader || getpgid(child) != leader; });
  family.push_back(leader);
  for (std::size_t i = 0; i < family.size(); ++i) {
    std::error_code gone;
    for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", family[i]), gone),
         end;
         task != end; task.increment(gone)) {
      const auto children = children_of(family[i], std::stoi(task->path().filename()));
      family.insert(family.end(), children.begin(), children.end());
    }
  }
  return family;
}

std::vector<pid_t> stop_family(pid_t leader) {
  constexpr int most_looks = 10;
  std::vector<pid_t> stopped;
  // One may have started another meanwhile.
  for (int look = 0; look < most_looks; ++look) {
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
