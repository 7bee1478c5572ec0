#include "arena/store/connection.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "arena/base/signals.hpp"
#include "arena/store/schema.hpp"

namespace tiaojia::arena {
namespace {

/// Long enough to sit out another program's import of millions of games.
constexpr std::chrono::minutes patience_for_lock{10};
/// After Ctrl-C, enough to store the last games beside another arena.
constexpr std::chrono::milliseconds patience_when_stopping{500};
constexpr std::chrono::seconds time_between_checkpoints{1};

bool may(int access, const std::filesystem::path& path) {
  return faccessat(AT_FDCWD, path.c_str(), access, AT_EACCESS) == 0;
}

/// If another user creates the -wal and -shm files, the owner is locked out. Root is safe, because
/// SQLite hands root's files to the owner.
bool may_leave_files_beside(const std::filesystem::path& file) {
  struct stat status{};
  return may(W_OK, file) && may(W_OK, file.parent_path()) && stat(file.c_str(), &status) == 0 &&
         (geteuid() == 0 || geteuid() == status.st_uid);
}

std::string read_only_uri(const std::filesystem::path& file) {
  std::string uri = "file:";
  for (const unsigned char byte : file.string()) uri += fmt::format("%{:02X}", byte);
  return uri + "?mode=ro";
}

}  // namespace

Connection::Connection(const std::filesystem::path& path, bool write) {
  if (path.empty()) throw std::runtime_error("the file name is empty");
  if (is_directory(path)) throw std::runtime_error("it is a folder");
  // SQLite never reads an absolute path as ":memory:" or a URI. Symlinks are resolved because the
  // -wal file lies beside the target.
  file_ = weakly_canonical(absolute(path));
  log_ = file_.string() + "-wal";
  const bool is_new = !exists(file_);
  if (is_new && !write) throw std::runtime_error("no such file");
  if (!exists(file_.parent_path())) throw std::runtime_error("no such folder");
  // SQLite would open it for reading, leave its files beside it, and only then fail.
  if (!(is_new ? may(W_OK, file_.parent_path()) : may(write ? R_OK | W_OK : R_OK, file_))) {
    throw std::runtime_error(std::strerror(errno));
  }

  if (write || may_leave_files_beside(file_)) {
    sql_ = std::make_unique<SQLite::Database>(file_.string(), SQLITE_OPEN_READWRITE |
                                                                  SQLITE_OPEN_NOMUTEX |
                                                                  (write ? SQLITE_OPEN_CREATE : 0));
  } else {
    open_as_guest();
  }
  sqlite3_busy_handler(sql_->getHandle(), wait_for_lock, this);
  if (!prepare_schema(*sql_, write)) throw std::runtime_error("it holds no results");
  log_id_ = id_of(log_);
}

Connection::~Connection() = default;

/// Needs only the right to read, and makes and changes no file.
void Connection::open_as_guest() {
  const auto open_with = [&](const char* parameters) {
    sql_ = std::make_unique<SQLite::Database>(
        read_only_uri(file_) + parameters,
        SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI);
    sqlite3_db_config(sql_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  };
  const auto has = [&](const char* suffix) { return id_of(file_.string() + suffix).has_value(); };
  if (has("-journal") || (has("-wal") && has("-shm"))) return open_with("&readonly_shm=1");
  // Nobody has the database open. Read it without locks, since they need the -shm file, which we
  // must not create.
  unlocked_since_ = last_write_time(file_);
  if (!has("-wal")) return open_with("&immutable=1");
  open_with("&vfs=unix-none");
  sql_->exec("PRAGMA locking_mode = EXCLUSIVE");
}

std::optional<Connection::FileId> Connection::id_of(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

int Connection::wait_for_lock(void* connection, int tries) {
  auto& give_up_at = static_cast<Connection*>(connection)->give_up_at_;
  const auto now = std::chrono::steady_clock::now();
  if (tries == 0) give_up_at = now + patience_for_lock;
  if (stop_signal_came()) give_up_at = std::min(give_up_at, now + patience_when_stopping);
  if (now >= give_up_at) return 0;
  sqlite3_sleep(std::min(tries + 1, 50));
  return 1;
}

void Connection::note_commit() {
  has_commits_to_copy_ = true;
  require_files_in_place();
  checkpoint_if_due();
}

void Connection::checkpoint_if_due() {
  const auto now = std::chrono::steady_clock::now();
  if (!has_commits_to_copy_ || now < next_checkpoint_) return;
  require_files_in_place();
  const std::string landmark =
      sql_->execAndGet(
              "SELECT printf('SELECT count(*) FROM events WHERE uid = %Q AND %d <= (SELECT "
              "coalesce(max(id), 0) FROM games)', (SELECT uid FROM events ORDER BY id DESC), "
              "(SELECT "
              "max(id) FROM games))")
          .getString();
  int frames = 0;
  int copied = 0;
  const int status = sqlite3_wal_checkpoint_v2(sql_->getHandle(), "main", SQLITE_CHECKPOINT_PASSIVE,
                                               &frames, &copied);
  // A reader of an older snapshot blocks the rest of the checkpoint, so the next call retries.
  if (status != SQLITE_OK || copied < frames) return;
  has_commits_to_copy_ = false;
  next_checkpoint_ = now + time_between_checkpoints;
  landmark_ = landmark;
  landmark_seen_ = last_write_time(file_);
}

/// Another program's checkpoint also changes the file's time, but never removes events or games.
bool Connection::was_overwritten() {
  const auto written = last_write_time(file_);
  if (landmark_.empty() || written == landmark_seen_) return false;
  try {
    SQLite::Database without_log(read_only_uri(file_) + "&immutable=1",
                                 SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    const bool is_gone = without_log.execAndGet(landmark_).getInt() == 0;
    landmark_seen_ = written;
    return is_gone && sql_->execAndGet(landmark_).getInt() != 0;
  } catch (const SQLite::Exception&) {
    return false;  // It is being written at this moment.
  }
}

void Connection::require_files_in_place() {
  if (!log_id_) log_id_ = id_of(log_);
  int has_moved = 0;
  sqlite3_file_control(sql_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved == 0 && was_overwritten()) {
    // Our write-ahead log belongs to the old contents, and would corrupt the new contents.
    sqlite3_db_config(sql_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    sqlite3_file* log = nullptr;
    sqlite3_file_control(sql_->getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                         static_cast<void*>(&log));
    log->pMethods->xTruncate(log, 0);
    throw std::runtime_error("it has been overwritten");
  }
  if (has_moved == 0 && id_of(log_) == log_id_) return;
  // Empty the write-ahead log. It is not renamed with the database, and would corrupt a new
  // database at the old path.
  sqlite3_busy_timeout(sql_->getHandle(), 1000);
  sql_->tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
  throw std::runtime_error(fmt::format("{} has been deleted, renamed or replaced",
                                       has_moved == 0 ? "its -wal file" : "it"));
}

void Connection::require_unchanged() const {
  if (!unlocked_since_ || last_write_time(file_) == *unlocked_since_) return;
  throw std::runtime_error("its owner wrote to it while it was being read; try again");
}

}  // namespace tiaojia::arena
