#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "arena/process/descriptor.hpp"

namespace tiaojia::arena {

class FileWatch;
class ReaperEntry;

struct LaunchSettings {
  std::filesystem::path program{};  ///< Used as it is; see find_program.
  std::vector<std::string> arguments{};
  std::filesystem::path folder{};     ///< The working directory; empty for our own.
  std::int64_t memory_megabytes = 0;  ///< See MemoryCap; 0 for none.
  /// Kills the child when the launching thread ends, as a backup for the reaper. Use it only if
  /// that thread outlives the child.
  bool dies_with_thread = false;
  /// Sends SIGTERM and waits briefly before SIGKILL. srun needs this to end its job step.
  bool needs_notice = false;
  const FileWatch* watch = nullptr;
  /// The in-memory folders that a sandboxed program may write to. Empty without a sandbox.
  std::vector<std::filesystem::path> scratch_folders{};
};

/// The program cannot be run. The message names its path and the cause.
struct LaunchError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The absolute path of a command. Looks for a relative path in `folder`, then in `base`. For a
/// bare name, it then tries `first_path`, the PATH and this program's folder. Throws LaunchError.
std::filesystem::path find_program(const std::string& command, const std::filesystem::path& folder,
                                   const std::filesystem::path& base,
                                   std::string_view first_path = "");

/// Our ends of a child's standard streams.
struct Launched {
  pid_t pid = 0;
  Descriptor input;
  Descriptor output;
  Descriptor errors;
};

/// Starts a child in a process group of its own, with no other descriptor. Throws LaunchError.
Launched launch(const LaunchSettings& settings, const ReaperEntry& reaper_entry);

}  // namespace tiaojia::arena
