#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tiaojia::arena {

/// A file or folder that is part of a player. What cannot be read throws LaunchError.
class PlayerFile {
 public:
  static constexpr std::size_t most_files = 10'000;

  /// Reads it. A folder is all the files below it, but for hidden ones and Python's caches.
  explicit PlayerFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const std::string& digest() const { return digest_; }

  /// Whether the contents are no longer those of the digest.
  bool changed();

 private:
  struct Stamp {
    std::filesystem::path file;
    std::filesystem::file_time_type time;
    std::uintmax_t size;

    bool operator==(const Stamp&) const = default;
  };

  std::vector<Stamp> stamps_now() const;
  std::string digest_of(const std::vector<Stamp>& files) const;

  std::filesystem::path path_;
  std::vector<Stamp> stamps_;
  std::string digest_;
};

}  // namespace tiaojia::arena
