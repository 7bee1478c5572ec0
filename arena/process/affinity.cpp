#include "arena/process/affinity.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <cerrno>
#include <fstream>
#include <set>
#include <string>
#include <system_error>

namespace tiaojia::arena {

std::vector<int> usable_processors() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
  std::vector<int> processors;
  std::vector<int> siblings;
  std::set<std::string> cores;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    std::string core = std::to_string(cpu);
    std::ifstream(
        fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu)) >>
        core;
    (cores.insert(core).second ? processors : siblings).push_back(cpu);
  }
  processors.insert(processors.end(), siblings.begin(), siblings.end());
  return processors;
}

void bind_thread_to(const std::vector<int>& processors) {
  cpu_set_t chosen;
  CPU_ZERO(&chosen);
  for (const int cpu : processors) CPU_SET(cpu, &chosen);
  if (sched_setaffinity(0, sizeof chosen, &chosen) != 0) {
    throw std::system_error(errno, std::generic_category(), "-use-affinity");
  }
}

}  // namespace tiaojia::arena
