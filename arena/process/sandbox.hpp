#pragma once

#include "arena/process/launch.hpp"

namespace tiaojia::arena {

/// Where a confined program finds others.
inline constexpr const char* system_path = "/usr/local/bin:/usr/bin:/bin";

/// What a confined program gets besides the system, itself, and a /tmp and /dev/shm of its own.
struct Confinement {
  std::vector<std::filesystem::path> shown{};  ///< To read.
  /// It works in a copy of its folder, which it may change and which ends with it.
  bool copies_folder = false;
  std::filesystem::path output{};  ///< The one file of the machine that it may write.
};

/// The same program under bubblewrap. It has no network and no rights, and ends with the thread
/// that starts it.
LaunchSettings confined(const LaunchSettings& open, Confinement given = {});

/// Throws unless a program can be confined on this machine.
void require_sandbox();

}  // namespace tiaojia::arena
