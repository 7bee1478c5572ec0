// The rest of posix.cpp for Linux: affinity, cgroups and huge pages.
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "engine/support/limits.hpp"
#include "engine/support/platform.hpp"

namespace tiaojia {
namespace {

constexpr std::uint64_t no_limit = ~std::uint64_t{0};

using LimitReader = std::uint64_t (*)(const std::filesystem::path& folder);

std::uint64_t number_in(const std::filesystem::path& file) {
  std::int64_t number = 0;
  return std::ifstream(file) >> number && number > 0 ? number : no_limit;
}

// The two versions of cgroups have different files, and a folder holds those of one.
std::uint64_t memory_limit_in(const std::filesystem::path& folder) {
  return std::min(number_in(folder / "memory.max"), number_in(folder / "memory.limit_in_bytes"));
}

std::uint64_t processor_limit_in(const std::filesystem::path& folder) {
  std::uint64_t quota = 0;
  std::uint64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    quota = number_in(folder / "cpu.cfs_quota_us");
    period = number_in(folder / "cpu.cfs_period_us");
  }
  return quota == no_limit || period == 0 ? no_limit : std::max<std::uint64_t>(1, quota / period);
}

// In a container the group's own folder is the mount itself, which the walk upwards ends with.
std::uint64_t least_limit_upwards(const std::filesystem::path& mount, std::filesystem::path group,
                                  LimitReader limit_in) {
  std::uint64_t least = no_limit;
  for (group = group.relative_path();; group = group.parent_path()) {
    least = std::min(least, limit_in(mount / group));
    if (group.empty()) return least;
  }
}

std::uint64_t cgroup_limit(LimitReader limit_in) {
  const char* const given = std::getenv("TIAOJIA_SYSTEM_ROOT");  // NOLINT(concurrency-mt-unsafe)
  const std::filesystem::path root = given != nullptr ? given : "/";
  const std::filesystem::path mounts = root / "sys/fs/cgroup";
  std::uint64_t least = limit_in(mounts);
  std::ifstream groups(root / "proc/self/cgroup");
  // Only version 1 names its controllers, and mounts each by that name.
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);)
    least = std::min(least, least_limit_upwards(mounts / controllers, group, limit_in));
  return least;
}

}  // namespace

int all_cores() {
  // One set holds 1024 cores, and the kernel refuses fewer than it knows of.
  std::array<cpu_set_t, 16> allowed{};
  const int cores = sched_getaffinity(0, sizeof allowed, allowed.data()) == 0
                        ? CPU_COUNT_S(sizeof allowed, allowed.data())
                        : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  return static_cast<int>(std::min<std::uint64_t>(cores, cgroup_limit(processor_limit_in)));
}

std::uint64_t usable_memory() {
  std::uint64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return std::min(bytes, cgroup_limit(memory_limit_in));
}

void platform::prefer_huge_pages(void* memory, std::size_t bytes) {
  madvise(memory, bytes, MADV_HUGEPAGE);
}

}  // namespace tiaojia
