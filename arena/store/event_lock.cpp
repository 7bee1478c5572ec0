#include "arena/store/event_lock.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "arena/base/unicode.hpp"

// An event's lock is one byte of the write-ahead log, which exists as long as any connection does.
// Closing a descriptor releases the process's POSIX locks, but SQLite has none on this file.
namespace tiaojia::arena {
namespace {

int open_write_ahead_log(Store& store, int access) {
  const char* database = sqlite3_db_filename(store.sql().getHandle(), "main");
  return open(sqlite3_filename_wal(database), access | O_CLOEXEC);
}

struct flock byte_of_event(RowId event) {
  struct flock byte{};
  byte.l_type = F_WRLCK;
  byte.l_whence = SEEK_SET;
  byte.l_start = event;
  byte.l_len = 1;
  return byte;
}

}  // namespace

EventLock::EventLock(Store& store, const EventRecord& event)
    : descriptor_(open_write_ahead_log(store, O_RDWR)) {
  struct flock byte = byte_of_event(event.id);
  int cause = errno;
  // Retry: if an arena was killed while starting a child, the child holds the lock until it dies.
  for (int tries = 0; descriptor_ >= 0 && tries < 25; ++tries) {
    if (fcntl(descriptor_, F_OFD_SETLK, &byte) == 0) return;
    cause = errno;
    sqlite3_sleep(20);
  }
  if (descriptor_ >= 0) close(descriptor_);
  const bool held = descriptor_ >= 0 && (cause == EAGAIN || cause == EACCES);
  throw std::runtime_error(fmt::format(
      "cannot lock the event '{}' of {}: {}", printable(event.name), store.path().string(),
      held ? "another arena is already running it" : std::strerror(cause)));
}

EventLock::~EventLock() { close(descriptor_); }

bool is_being_played(Store& store, RowId event) {
  const int descriptor = open_write_ahead_log(store, O_RDONLY);
  if (descriptor < 0) return false;
  struct flock byte = byte_of_event(event);
  const bool held = fcntl(descriptor, F_OFD_GETLK, &byte) == 0 && byte.l_type != F_UNLCK;
  close(descriptor);
  return held;
}

}  // namespace tiaojia::arena
