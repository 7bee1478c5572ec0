#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "arena/process/descriptor.hpp"

namespace tiaojia::arena {

/// Records which files child processes and their descendants open or run. The kernel pauses each
/// such call until we have seen it; see seccomp_unotify(2). Unlike ptrace, this leaves debuggers
/// and sanitizers working. It only observes, and is not a sandbox.
class FileWatch {
 public:
  FileWatch();

  /// Call before a launch. The child passes the result to enter().
  Descriptor expect_child() const;
  /// Safe between fork and exec.
  static void enter(const Descriptor& channel);

  /// False if the kernel did not allow any child to be watched.
  bool has_worked() const;
  /// The regular files that were read or run, and have not been written since, by their real paths.
  std::set<std::filesystem::path> files_read() const;

  struct Seen;

 private:
  std::shared_ptr<Seen> seen_;
};

}  // namespace tiaojia::arena
