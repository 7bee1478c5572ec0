#pragma once

#include <filesystem>
#include <string>

#include "arena/process/descriptor.hpp"

namespace tiaojia::arena {

/// A worker's files, by their digests, and a folder for its one run. Workers may share a cache, on
/// one host or on a shared disk: a file appears there whole or not at all, and is checked before
/// each use.
class FileCache {
 public:
  /// With an empty path, the user's own cache. It clears away what killed workers have left, and
  /// the files that no run has used for a month.
  explicit FileCache(std::filesystem::path folder);
  ~FileCache();
  FileCache(const FileCache&) = delete;
  FileCache& operator=(const FileCache&) = delete;

  /// It lies on the same disk as the files, and is removed at the end.
  const std::filesystem::path& run_folder() const { return run_folder_; }

  /// These throw for a text that is no digest.
  std::filesystem::path path_of(const std::string& digest) const;
  bool has(const std::string& digest) const;
  /// Moves in a file of the run's folder.
  void add(const std::filesystem::path& file, const std::string& digest) const;

 private:
  void open_run_folder(const std::filesystem::path& runs);
  void forget_unused_files() const;

  std::filesystem::path files_;
  std::filesystem::path run_folder_;
  Descriptor run_lock_;
};

}  // namespace tiaojia::arena
