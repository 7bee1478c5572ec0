#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <thread>
#include <vector>

namespace tiaojia::arena {

/// Kills a child and its descendants once they use more memory than the cap. It measures resident
/// memory. A limit on address space would break Java and threaded programs, and would miss shared
/// mappings.
class MemoryCap {
 public:
  /// The child must lead its process group, and must not be reaped while this object exists. Files
  /// in a sandbox's `scratch_folders` count too.
  MemoryCap(pid_t child, std::int64_t megabytes,
            const std::vector<std::filesystem::path>& scratch_folders);

  /// Their memory use when they were killed, or 0 if they were not killed.
  std::int64_t fatal_megabytes() const { return fatal_megabytes_; }

 private:
  std::atomic<std::int64_t> fatal_megabytes_ = 0;
  std::jthread watcher_;
};

}  // namespace tiaojia::arena
