#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>

namespace tiaojia::arena {

/// Measures how long other programs kept a child, or the thread that reads from it, from running.
///
/// The kernel counts the time that each thread is runnable but has no processor. We take the
/// waiting time of the child's busiest thread, the one that was running or runnable for longest.
/// From that we subtract the processor time of its other threads and descendants. So a bot cannot
/// gain time by overloading the machine itself.
class MachineDelay {
 public:
  using Duration = std::chrono::nanoseconds;

  explicit MachineDelay(pid_t child) : child_(child) {}

  /// Starts a new measurement. Reading /proc takes longer than a quick move, so this reuses a
  /// sample up to 50 ms old.
  void restart();
  Duration so_far();
  /// Whether a thread is waiting now. so_far() includes that wait only after the thread runs again.
  bool is_growing() const { return is_growing_; }

 private:
  struct Times {
    Duration ran{};
    Duration waited{};
  };
  struct Sample {
    std::chrono::steady_clock::time_point time{};
    std::map<pid_t, Times> threads{};
    Duration ran{};  ///< The total, including ended threads and children; coarse.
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
