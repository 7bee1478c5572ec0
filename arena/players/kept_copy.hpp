#pragma once

#include <atomic>
#include <filesystem>
#include <string>

#include "arena/model/engine_settings.hpp"
#include "arena/players/file_tree.hpp"

// Submissions are played from copies. Each copy is identified by its digest, and stays in a
// temporary folder until the program exits.
namespace tiaojia::arena {

std::filesystem::path folder_of_copy(const std::string& digest);
bool is_unpacked(const std::string& digest);

/// Stores the files as the copy with that digest.
void keep_copy(const std::string& digest, const FileTree& files);
/// Restores a copy from the result of archive_of_copy().
void unpack_copy(const std::string& digest, const std::string& archive);
/// The copy as it was before any bot ran in it.
std::string archive_of_copy(const std::string& digest);

/// Points the engine at its copy in this run. The stored path was an earlier temporary folder.
void move_into_copy(EngineSettings& engine);

struct BuildSettings {
  bool sandboxed = true;
  int max_megabytes = 0;  ///< The limit on the files that the build leaves.
  int seconds = 0;
  const std::atomic<bool>* cancel = nullptr;
};

/// Runs the shell command on a copy of the sources, and returns the resulting files. If the build
/// fails, throws with its output.
FileTree built(const FileTree& sources, const std::string& command, const BuildSettings& settings);

}  // namespace tiaojia::arena
