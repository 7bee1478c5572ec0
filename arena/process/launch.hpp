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
  std::filesystem::path folder{};     ///< To work in; empty for ours.
  std::int64_t memory_megabytes = 0;  ///< See MemoryCap; 0 for none.
  /// A second safeguard beside the reaper, for a caller whose thread outlives the child.
  bool dies_with_thread = false;
  /// It gets SIGTERM, and a moment, before it is killed. Only so can srun end its step.
  bool needs_notice = false;
  const FileWatch* watch = nullptr;
  /// Only a confined program has any: the folders that it may write to, which are in memory.
  std::vector<std::filesystem::path> scratch_folders{};
};

/// The program cannot be run. The message names its path and the cause.
struct LaunchError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The absolute path of a command. A relative one is looked for in `folder`, then in `base`; a
/// bare name then on `first_path`, on the PATH and beside this program. Throws LaunchError.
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
