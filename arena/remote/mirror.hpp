#pragma once

#include <filesystem>

#include "arena/remote/file_cache.hpp"
#include "arena/remote/shipment.hpp"

namespace tiaojia::arena {

/// The coordinator's files as they lie there, below a folder of the worker. So a script finds its
/// modules and its weights by the same relative paths.
class Mirror {
 public:
  /// The cache must have all of the files. Throws for a path that would lead outside.
  Mirror(const FileList& list, const FileCache& cache);

  /// Makes the event's programs and tables those of the mirror.
  void move_in(EventSpec& spec) const;

 private:
  std::filesystem::path place_of(const std::string& real_path) const;
  std::string moved(const std::string& path) const;
  std::string moved_if_held(const std::string& word) const;
  void move_in(EngineSettings& engine) const;

  std::filesystem::path root_;
};

}  // namespace tiaojia::arena
