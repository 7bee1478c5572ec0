#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "arena/base/output_file.hpp"

namespace tiaojia::arena {

/// The file of -pgnout or -log. The database is the record, so a failure here ends this file and
/// not the run. Any thread may use it.
class SideFile {
 public:
  /// Throws if the file cannot be written. With an empty path it takes nothing.
  explicit SideFile(const std::filesystem::path& path) : wanted_(!path.empty()) {
    if (wanted_) file_.emplace(path);
  }

  bool wanted() const { return wanted_; }

  /// Not before there is something to write, lest a run that never starts cost the old file.
  void clear() {
    const std::scoped_lock lock(mutex_);
    is_stale_ = true;
  }

  void append(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    try {
      if (file_ && std::exchange(is_stale_, false)) file_->clear();
      if (file_) file_->append(text);
    } catch (const std::runtime_error& error) {
      failure_ = error.what();
      file_.reset();
    }
  }

  /// The cause, once; otherwise empty.
  std::string take_failure() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failure_, "");
  }

 private:
  const bool wanted_;
  std::mutex mutex_;
  std::optional<OutputFile> file_;
  bool is_stale_ = false;
  std::string failure_;
};

}  // namespace tiaojia::arena
