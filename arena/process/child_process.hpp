#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "arena/process/error_tail.hpp"
#include "arena/process/launch.hpp"
#include "arena/process/line_buffer.hpp"
#include "arena/process/memory_cap.hpp"
#include "arena/process/reaper.hpp"

namespace tiaojia::arena {

using SteadyClock = std::chrono::steady_clock;
using Deadline = SteadyClock::time_point;

/// `closed`: the child has ended, or has closed that stream.
enum class PipeStatus { ok, timed_out, closed };

struct ProcessEnd {
  bool by_itself = false;  ///< False if we killed it.
  int exit_status = 0;
  int signal = 0;
  std::int64_t megabytes_past_cap = 0;  ///< Its memory use, if the memory cap killed it.

  /// "exited with status 3", "was killed by signal 11 (Segmentation fault)".
  std::string text() const;
};

/// Exchanges lines with a child process, with deadlines. Whatever the child does, no call overruns
/// its deadline or uses unbounded memory. Use it from one thread at a time.
class ChildProcess {
 public:
  /// Any wait throws Interrupted soon after `*cancel` becomes true. Throws LaunchError.
  explicit ChildProcess(const LaunchSettings& settings, const std::atomic<bool>* cancel = nullptr,
                        ErrorTail::Listener error_listener = {});
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  pid_t pid() const { return child_.pid; }
  /// For a caller that does all the reading and writing itself.
  const Launched& streams() const { return child_; }

  /// While the child's input pipe is full, its output lines go to `on_line`. Otherwise both sides
  /// could block on a write.
  PipeStatus write(std::string_view bytes, Deadline deadline,
                   const std::function<void(std::string_view)>& on_line = {});

  /// The line is valid until the next call. The pipe is read at most once after the deadline.
  PipeStatus read_line(std::string_view& line, Deadline deadline);
  /// Whether the child has written anything that read_line() has not returned.
  bool has_output() const;
  /// Like has_output(), but checks only our buffer, so it makes no system call.
  bool has_read_ahead() const { return !lines_.empty(); }
  /// When the last line came.
  SteadyClock::time_point last_read() const { return last_read_; }

  std::string error_tail() const { return errors_.text(); }

  /// freeze() suspends the child and its descendants, and thaw() resumes them.
  void freeze();
  void thaw();

  /// Whether it has been stopped or continued since the last call.
  bool was_stopped() const;

  /// Returns once the child has exited, or at the deadline.
  void await_exit(Deadline deadline) const;
  /// Closes the child's input, gives it until the deadline to exit, and kills its process group.
  ProcessEnd finish(Deadline deadline);

 private:
  bool has_exited() const;
  void throw_if_cancelled() const;
  int wait_slice_ms(Deadline deadline) const;

  std::optional<ReaperEntry> reaper_entry_{std::in_place};
  Launched child_;
  ErrorTail errors_;
  const std::atomic<bool>* cancel_;
  bool is_confined_;
  bool needs_notice_;
  std::optional<MemoryCap> memory_cap_;
  std::vector<pid_t> frozen_;
  LineBuffer lines_;
  SteadyClock::time_point last_read_;
  std::optional<ProcessEnd> end_;
};

}  // namespace tiaojia::arena
