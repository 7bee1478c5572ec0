#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

// A submission's files, held in memory so that nothing can change them between check and use.
namespace tiaojia::arena {

struct TreeFile {
  std::string bytes{};
  bool executable = false;
};

/// Keyed by relative path. A folder's path ends in a slash.
using FileTree = std::map<std::string, TreeFile>;

/// These skip hidden files and tools' caches. They throw if the files exceed the limit, or if a
/// path or link leads outside the submission.
FileTree read_tree(const std::filesystem::path& file_or_folder, int max_megabytes);
/// Reads zip and tar.
FileTree read_archive(const std::filesystem::path& file, int max_megabytes);

std::string tree_digest(const FileTree& tree);
void write_tree(const FileTree& tree, const std::filesystem::path& folder);
void write_tar(const FileTree& tree, const std::filesystem::path& file);

}  // namespace tiaojia::arena
