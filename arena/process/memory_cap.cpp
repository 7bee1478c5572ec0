#include "arena/process/memory_cap.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <map>
#include <vector>

#include "arena/process/descriptor.hpp"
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

std::int64_t kilobytes_of_files(pid_t process, const std::vector<std::filesystem::path>& folders) {
  std::int64_t bytes = 0;
  for (const std::filesystem::path& folder : folders) {
    const Descriptor inside(
        open(fmt::format("/proc/{}/root{}", process, folder.string()).c_str(), O_PATH | O_CLOEXEC));
    struct stat theirs{};
    struct stat ours{};
    struct statvfs room{};
    stat(folder.c_str(), &ours);
    // Until the sandbox is set up, this path still leads to the host's folder.
    if (fstat(inside.get(), &theirs) == 0 && theirs.st_dev != ours.st_dev &&
        fstatvfs(inside.get(), &room) == 0)
      bytes += static_cast<std::int64_t>((room.f_blocks - room.f_bfree) * room.f_frsize);
  }
  return bytes >> 10;
}

/// First adds up RSS, which is cheap but counts shared pages repeatedly. Only if that exceeds the
/// cap does it read PSS, for which the kernel walks every page. The PSS sum leaves out clean file
/// pages, since they are just the kernel's cache.
std::int64_t kilobytes_held(const std::vector<pid_t>& family, std::int64_t files,
                            std::int64_t cap) {
  std::int64_t at_most = files;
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
    // A mapped scratch file is already in Pss_Shmem, so do not count it twice.
    files -= std::min(files, own["Pss_Shmem"]);
  }
  return shares + files;
}

}  // namespace

MemoryCap::MemoryCap(pid_t child, std::int64_t megabytes,
                     const std::vector<std::filesystem::path>& scratch_folders)
    : watcher_([this, child, scratch_folders, cap = megabytes << 10](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never;
        while (!never.wait_for(lock, stop, time_between_looks,
                               [&] { return stop.stop_requested(); })) {
          const std::vector<pid_t> family = family_of(child);
          const std::int64_t held =
              kilobytes_held(family, kilobytes_of_files(family.back(), scratch_folders), cap);
          if (held <= cap) continue;
          fatal_megabytes_ = (held + 1023) >> 10;
          for (const pid_t process : family) kill(process, SIGKILL);
          return;
        }
      }) {}

}  // namespace tiaojia::arena
