#include "arena/process/brief_read.hpp"

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

namespace tiaojia::arena {
namespace {

/// The arena has no other use for this signal, and its default action is to ignore it.
constexpr int wake_signal = SIGURG;

struct BlockingReader {
  BlockingReader();
  ~BlockingReader();

  const pthread_t thread = pthread_self();
  std::mutex mutex;
  int looks = -1;  ///< How often the alarm has seen this read; -1 between reads.
};

/// Checks the readers periodically, and interrupts any thread that it finds twice in the same read.
struct ReadAlarm {
  ReadAlarm() {
    struct sigaction interrupt{};
    interrupt.sa_handler = [](int) {};
    sigaction(wake_signal, &interrupt, nullptr);
  }

  void watch(const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!never.wait_for(lock, stop, longest_brief_read / 2,
                           [&] { return stop.stop_requested(); })) {
      for (BlockingReader* reader : readers) {
        const std::scoped_lock unchanged(reader->mutex);
        if (reader->looks < 0) continue;
        if (++reader->looks >= 2) pthread_kill(reader->thread, wake_signal);
      }
    }
  }

  std::mutex mutex;
  std::set<BlockingReader*> readers;
  std::jthread watcher{[this](const std::stop_token& stop) { watch(stop); }};
};

ReadAlarm& the_read_alarm() {
  static ReadAlarm alarm;
  return alarm;
}

BlockingReader::BlockingReader() {
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, wake_signal);
  pthread_sigmask(SIG_UNBLOCK, &wanted, nullptr);
  const std::scoped_lock lock(the_read_alarm().mutex);
  the_read_alarm().readers.insert(this);
}

BlockingReader::~BlockingReader() {
  const std::scoped_lock lock(the_read_alarm().mutex);
  the_read_alarm().readers.erase(this);
}

}  // namespace

ssize_t read_briefly(int descriptor, std::span<char> room) {
  thread_local BlockingReader reader;
  const auto set_looks = [](int looks) {
    const std::scoped_lock lock(reader.mutex);
    reader.looks = looks;
  };
  set_looks(0);
  const ssize_t count = read(descriptor, room.data(), room.size());
  set_looks(-1);
  return count;
}

}  // namespace tiaojia::arena
