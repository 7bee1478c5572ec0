#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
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

  /// SQLite goes on writing to a file that was deleted, renamed or overwritten, so this throws if
  /// one was.
  void require_files_in_place();
  /// Throws if the database is read without locks and has been written to meanwhile.
  void require_unchanged() const;

 private:
  using FileId = std::pair<dev_t, ino_t>;

  /// Only a checkpoint writes to the database's own file, and each leaves a trace in the -shm.
  struct LastWrite {
    std::filesystem::file_time_type time;
    std::array<std::uint32_t, 4> checkpoint;
  };

  /// Nothing while a checkpoint is under way.
  std::optional<LastWrite> last_write();
  bool was_overwritten();
  static std::optional<FileId> id_of(const std::filesystem::path& file);
  static int wait_for_lock(void* connection, int tries);
  void open_as_guest();

  std::filesystem::path file_;
  std::filesystem::path log_;
  std::unique_ptr<SQLite::Database> sql_;
  std::optional<FileId> file_id_;
  std::optional<FileId> log_id_;
  std::optional<LastWrite> last_write_;
  std::optional<std::filesystem::file_time_type> unlocked_since_;
  std::chrono::steady_clock::time_point give_up_at_;
};

}  // namespace tiaojia::arena
