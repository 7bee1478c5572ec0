#include "engine/support/limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

namespace tiaojia {
namespace {

constexpr std::uint64_t no_limit = ~std::uint64_t{0};

// In a container the group's own folder is the mount itself, which the walk upwards ends with.
std::uint64_t least_limit_upwards(const std::filesystem::path& mount, std::filesystem::path group,
                                  const char* file) {
  std::uint64_t least = no_limit;
  for (group = group.relative_path();; group = group.parent_path()) {
    if (std::uint64_t limit = 0; std::ifstream(mount / group / file) >> limit) {
      least = std::min(least, limit);
    }
    if (group.empty()) return least;
  }
}

std::uint64_t cgroup_memory_limit(const std::filesystem::path& root) {
  const std::filesystem::path mounts = root / "sys/fs/cgroup";
  std::uint64_t least = least_limit_upwards(mounts, "", "memory.max");
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    // Only version 1 names its controllers.
    if (controllers.empty()) {
      least = std::min(least, least_limit_upwards(mounts, group, "memory.max"));
    } else if (controllers.find("memory") != std::string::npos) {
      least = std::min(least,
                       least_limit_upwards(mounts / controllers, group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

}  // namespace

int all_cores() {
  // One set holds 1024 cores, and the kernel refuses fewer than it knows of.
  std::array<cpu_set_t, 16> allowed{};
  if (sched_getaffinity(0, sizeof allowed, allowed.data()) == 0) {
    return CPU_COUNT_S(sizeof allowed, allowed.data());
  }
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t usable_memory() {
  std::uint64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  const char* root = std::getenv("TIAOJIA_SYSTEM_ROOT");  // NOLINT(concurrency-mt-unsafe)
  return std::min(bytes, cgroup_memory_limit(root != nullptr ? root : "/"));
}

}  // namespace tiaojia
