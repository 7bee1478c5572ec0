#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <thread>
#include <vector>

namespace tiaojia::arena {

/// Kills a child and its descendants once they hold more memory than the cap. It looks at what is
/// resident: a limit on address space would stop Java and threads, and miss shared mappings.
class MemoryCap {
 public:
  /// The child leads its process group, and must not be waited for while this lives.
  /// What a sandbox holds in `scratch_folders` counts too.
  MemoryCap(pid_t child, std::int64_t megabytes,
            const std::vector<std::filesystem::path>& scratch_folders);

  /// What they held when they were killed; 0 if they were not.
  std::int64_t fatal_megabytes() const { return fatal_megabytes_; }

 private:
  std::atomic<std::int64_t> fatal_megabytes_ = 0;
  std::jthread watcher_;
};

}  // namespace tiaojia::arena
