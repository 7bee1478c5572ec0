#pragma once

#include <atomic>
#include <filesystem>
#include <string>

#include "arena/model/engine_settings.hpp"
#include "arena/players/file_tree.hpp"

// The copies of submissions that this program plays. Each is known by its digest, and lies in a
// temporary folder until the program ends.
namespace tiaojia::arena {

std::filesystem::path folder_of_copy(const std::string& digest);
bool is_unpacked(const std::string& digest);

/// Makes the files the copy with that digest.
void keep_copy(const std::string& digest, const FileTree& files);
/// The same from what archive_of_copy() once gave.
void unpack_copy(const std::string& digest, const std::string& archive);
/// The copy as it was before any bot ran in it.
std::string archive_of_copy(const std::string& digest);

/// Has the engine work in its copy, wherever that lay when the engine was stored.
void move_into_copy(EngineSettings& engine);

struct BuildSettings {
  bool sandboxed = true;
  int max_megabytes = 0;  ///< Of the files that it leaves.
  int seconds = 0;
  const std::atomic<bool>* cancel = nullptr;
};

/// The files after a shell has run the command among them. Throws with its output if it fails.
FileTree built(const FileTree& sources, const std::string& command, const BuildSettings& settings);

}  // namespace tiaojia::arena
