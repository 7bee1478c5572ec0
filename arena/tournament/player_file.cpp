#include "arena/tournament/player_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/process/launch.hpp"

namespace tiaojia::arena {

PlayerFile::PlayerFile(std::filesystem::path path)
    : path_(std::move(path)), stamps_(stamps_now()), digest_(digest_of(stamps_)) {}

std::vector<PlayerFile::Stamp> PlayerFile::stamps_now() const {
  namespace fs = std::filesystem;
  std::vector<Stamp> stamps;
  const auto add = [&](const fs::path& file) {
    stamps.push_back({file, fs::last_write_time(file), fs::file_size(file)});
  };
  try {
    if (!is_directory(path_)) {
      add(path_);
      return stamps;
    }
    fs::recursive_directory_iterator entry(path_, fs::directory_options::follow_directory_symlink);
    for (std::size_t seen = 0; entry != end(entry); ++entry) {
      if (++seen > most_files) {
        throw LaunchError(
            fmt::format("{} holds more than the limit of {} files", path_.string(), most_files));
      }
      const std::string name = entry->path().filename();
      if (name.starts_with('.') || name == "__pycache__") {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file()) {
        add(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw LaunchError(fmt::format("cannot read {}: {}", path_.string(), error.code().message()));
  }
  std::ranges::sort(stamps, {}, &Stamp::file);
  return stamps;
}

std::string PlayerFile::digest_of(const std::vector<Stamp>& files) const {
  try {
    if (files.size() == 1 && files[0].file == path_) return file_digest(path_);
    std::string list;
    for (const Stamp& stamp : files) {
      list += file_digest(stamp.file) + stamp.file.lexically_relative(path_).string() + '\0';
    }
    return arena::digest(list);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw LaunchError(error.what());
  }
}

bool PlayerFile::changed() {
  std::vector<Stamp> now = stamps_now();
  if (now == stamps_) return false;
  if (digest_of(now) != digest_) return true;
  stamps_ = std::move(now);
  return false;
}

}  // namespace tiaojia::arena
