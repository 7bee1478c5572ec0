#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>

namespace tiaojia::arena {

/// Measures how long other programs kept a child, and the thread that waits for it, from running.
///
/// The kernel counts the time that each thread is ready but has no processor. Of the child's
/// threads the one that waited longest counts, less the processor time that its other threads and
/// its descendants took. So a bot gains nothing by crowding itself.
class MachineDelay {
 public:
  using Duration = std::chrono::nanoseconds;

  explicit MachineDelay(pid_t child) : child_(child) {}

  /// Reading /proc costs more than a quick move does, so the count may start up to 50 ms earlier.
  void restart();
  Duration so_far();
  /// Whether a thread is waiting now, which so_far() shows only once that thread has run again.
  bool is_growing() const { return is_growing_; }

 private:
  struct Times {
    Duration ran{};
    Duration waited{};
  };
  struct Sample {
    std::chrono::steady_clock::time_point time{};
    std::map<pid_t, Times> threads{};
    Duration ran{};  ///< In all, with threads and children that have ended; coarse.
    pid_t reader = 0;
    Duration reader_waited{};
  };

  static Times times_of(pid_t thread);
  Sample sample() const;

  pid_t child_;
  Sample start_;
  std::map<pid_t, Times> latest_;
  bool is_growing_ = false;
};

}  // namespace tiaojia::arena
