#pragma once

#include "arena/process/launch.hpp"

namespace tiaojia::arena {

/// The PATH inside the sandbox.
inline constexpr const char* system_path = "/usr/local/bin:/usr/bin:/bin";

/// A sandboxed program always sees the system folders, itself, and a private /tmp and /dev/shm.
/// This lists what else it gets.
struct Confinement {
  std::vector<std::filesystem::path> shown{};  ///< Paths that it may read.
  /// Runs it in a writable copy of its folder, which is discarded when it exits.
  bool copies_folder = false;
  std::filesystem::path output{};  ///< The only host file that it may write.
};

/// Wraps the program in bubblewrap. It has no network and no capabilities, and is killed when the
/// thread that started it ends.
LaunchSettings confined(const LaunchSettings& open, Confinement given = {});

/// Throws unless a program can be confined on this machine.
void require_sandbox();

}  // namespace tiaojia::arena
