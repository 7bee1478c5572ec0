#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace SQLite {
class Database;
}

namespace tiaojia::arena {

/// An open database, and its files: who may touch them, and whether they are still in place.
class Connection {
 public:
  /// With `write` the database is made if need be. Throws, without naming the file.
  Connection(const std::filesystem::path& path, bool write);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  SQLite::Database& sql() { return *sql_; }

  /// Call it after each commit. SQLite goes on writing to a file that was deleted, renamed or
  /// overwritten, so this throws if one was.
  void note_commit();
  /// Checkpoints at most once a second, so that a copy of the database file without its -wal file
  /// is nearly up to date. Throws like note_commit().
  void checkpoint_if_due();
  /// Throws if the database is read without locks and has been written to meanwhile.
  void require_unchanged() const;

 private:
  using FileId = std::pair<dev_t, ino_t>;

  void require_files_in_place();
  bool was_overwritten();
  static std::optional<FileId> id_of(const std::filesystem::path& file);
  static int wait_for_lock(void* connection, int tries);
  void open_as_guest();

  std::filesystem::path file_;
  std::filesystem::path log_;
  std::unique_ptr<SQLite::Database> sql_;
  std::optional<FileId> log_id_;
  bool has_commits_to_copy_ = false;
  std::chrono::steady_clock::time_point next_checkpoint_;
  /// A query that the file has satisfied since our last checkpoint, and the file's modification
  /// time at the last check. If the query turns false, the file was overwritten.
  std::string landmark_;
  std::filesystem::file_time_type landmark_seen_;
  std::optional<std::filesystem::file_time_type> unlocked_since_;
  std::chrono::steady_clock::time_point give_up_at_;
};

}  // namespace tiaojia::arena
