#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "arena/base/output_file.hpp"
#include "arena/base/unicode.hpp"

namespace tiaojia::arena {

/// The file of -pgnout or -log. The database is the record, so a failure here ends this file and
/// not the run. Any thread may use it.
class SideFile {
 public:
  /// Throws if the file cannot be written. With an empty path, nothing is written.
  explicit SideFile(const std::filesystem::path& path) : wanted_(!path.empty()) {
    if (wanted_) file_.emplace(path);
  }

  /// Also keeps each player's text in a file of its own there.
  void add_folder(const std::filesystem::path& folder) {
    create_directories(folder);
    folder_ = folder;
    wanted_ = true;
  }

  bool wanted() const { return wanted_; }

  /// Empties the file at the first write, so that a run that fails to start keeps the old contents.
  void clear() {
    const std::scoped_lock lock(mutex_);
    is_stale_ = true;
  }

  void append(std::string_view text, const std::string& player = "") {
    const std::scoped_lock lock(mutex_);
    try {
      if (file_ && is_stale_ && cleared_.insert("").second) file_->clear();
      if (file_) file_->append(text);
      if (folder_.empty()) return;
      // Percent-encode the name, so that two names never share a file.
      std::string name;
      for (const char c : printable(player, 200))
        name += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
      // Opened each time, since a class may have more players than we have descriptors.
      OutputFile own(folder_ / (name + ".log"));
      if (is_stale_ && cleared_.insert(name).second) own.clear();
      own.append(text);
    } catch (const std::runtime_error& error) {
      failure_ = error.what();
      file_.reset();
      folder_.clear();
    }
  }

  /// Returns the cause of a failure once, and then an empty string.
  std::string take_failure() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failure_, "");
  }

 private:
  bool wanted_;
  std::mutex mutex_;
  std::optional<OutputFile> file_;
  std::filesystem::path folder_;
  bool is_stale_ = false;
  std::set<std::string> cleared_;
  std::string failure_;
};

}  // namespace tiaojia::arena
