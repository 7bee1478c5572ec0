#include "arena/process/child_process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "arena/base/errors.hpp"
#include "arena/process/brief_read.hpp"
#include "arena/process/family.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

/// Output ends a wait at once. Two other events are only checked this often: cancellation, and the
/// death of a child whose own children keep its pipe open. Waiting for them directly would add two
/// descriptors to every move's wait.
constexpr auto longest_wait = 50ms;

template <typename Condition>
bool holds_by(Deadline deadline, const Condition& condition) {
  for (std::chrono::microseconds pause = 50us; !condition();
       pause = std::min<std::chrono::microseconds>(2 * pause, 5ms)) {
    if (SteadyClock::now() >= deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace

std::string ProcessEnd::text() const {
  if (megabytes_past_cap > 0)
    return fmt::format("used {} MB, which is past its memory=", megabytes_past_cap);
  if (!by_itself) return "closed its input or output";
  if (signal == 0) return fmt::format("exited with status {}", exit_status);
  const char* description = sigdescr_np(signal);
  return fmt::format("was killed by signal {} ({})", signal,
                     description != nullptr ? description : "unknown");
}

ChildProcess::ChildProcess(const LaunchSettings& settings, const std::atomic<bool>* cancel,
                           ErrorTail::Listener error_listener)
    : child_(launch(settings, *reaper_entry_)),
      errors_(std::move(child_.errors), std::move(error_listener)),
      cancel_(cancel),
      is_confined_(!settings.scratch_folders.empty()),
      needs_notice_(settings.needs_notice) {
  child_.input.make_nonblocking();
  if (settings.memory_megabytes > 0)
    memory_cap_.emplace(child_.pid, settings.memory_megabytes, settings.scratch_folders);
}

ChildProcess::~ChildProcess() { finish({}); }

bool ChildProcess::has_exited() const {
  if (end_) return true;
  siginfo_t state{};
  // WNOWAIT leaves a zombie, so that the process id and group id cannot be reused yet.
  return waitid(P_PID, child_.pid, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

void ChildProcess::throw_if_cancelled() const {
  if (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) throw Interrupted();
}

int ChildProcess::wait_slice_ms(Deadline deadline) const {
  throw_if_cancelled();
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - SteadyClock::now());
  return static_cast<int>(std::clamp(left, 0ms, longest_wait).count());
}

PipeStatus ChildProcess::write(std::string_view bytes, Deadline deadline,
                               const std::function<void(std::string_view)>& on_line) {
  for (;;) {
    const ssize_t count = ::write(child_.input.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR) return PipeStatus::closed;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
    if (bytes.empty()) return PipeStatus::ok;

    const int slice = wait_slice_ms(deadline);
    if (slice == 0) return PipeStatus::timed_out;
    std::array<pollfd, 2> waits = {
        {{child_.input.get(), POLLOUT, 0}, {child_.output.get(), POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), slice) == 0 && has_exited()) return PipeStatus::closed;
    if (waits[1].revents != 0) {
      while (const auto line = lines_.take_line()) {
        if (on_line) on_line(*line);
      }
      const std::span<char> room = lines_.room();
      const ssize_t arrived = read(child_.output.get(), room.data(), room.size());
      if (arrived == 0) return PipeStatus::closed;
      lines_.added(std::max<ssize_t>(arrived, 0));
    }
  }
}

bool ChildProcess::has_output() const {
  int waiting = 0;
  return has_read_ahead() || (ioctl(child_.output.get(), FIONREAD, &waiting) == 0 && waiting > 0);
}

PipeStatus ChildProcess::read_line(std::string_view& line, Deadline deadline) {
  for (;;) {
    if (const auto whole = lines_.take_line()) {
      line = *whole;
      return PipeStatus::ok;
    }
    if (last_read_ > deadline) return has_exited() ? PipeStatus::closed : PipeStatus::timed_out;
    throw_if_cancelled();
    const std::span<char> room = lines_.room();
    pollfd output{child_.output.get(), POLLIN, 0};
    ssize_t count = -1;
    if (deadline - SteadyClock::now() > 4 * longest_brief_read) {
      count = read_briefly(output.fd, room);
    } else if (poll(&output, 1, wait_slice_ms(deadline)) > 0) {
      count = read(output.fd, room.data(), room.size());
    }
    const bool gone = count < 0 && has_exited() && poll(&output, 1, 0) == 0;
    last_read_ = SteadyClock::now();
    if (count == 0 || gone) return PipeStatus::closed;
    lines_.added(std::max<ssize_t>(count, 0));
  }
}

void ChildProcess::freeze() {
  if (!end_) frozen_ = stop_family(child_.pid);
}

void ChildProcess::thaw() {
  for (const pid_t process : std::exchange(frozen_, {})) kill(process, SIGCONT);
}

bool ChildProcess::was_stopped() const {
  siginfo_t state{};
  return !end_ && waitid(P_PID, child_.pid, &state, WSTOPPED | WCONTINUED | WNOHANG) == 0 &&
         state.si_pid != 0;
}

void ChildProcess::await_exit(Deadline deadline) const {
  holds_by(deadline, [&] { return has_exited(); });
}

ProcessEnd ChildProcess::finish(Deadline deadline) {
  if (end_) return *end_;
  if (SteadyClock::now() < deadline) {
    child_.input = {};
    await_exit(deadline);
  }
  ProcessEnd end{.by_itself = has_exited(),
                 .megabytes_past_cap = memory_cap_ ? memory_cap_->fatal_megabytes() : 0};
  memory_cap_.reset();
  if (needs_notice_ && !end.by_itself) {
    for (const int signal : {SIGTERM, SIGCONT}) kill(-child_.pid, signal);
    await_exit(SteadyClock::now() + time_of_notice);
  }
  kill(-child_.pid, SIGKILL);
  kill(child_.pid, SIGKILL);
  child_.input = {};

  // Bounded, since a process can be stuck in the kernel or belong to another user.
  const Deadline give_up = SteadyClock::now() + 10s;
  int status = 0;
  holds_by(give_up, [&] { return waitpid(child_.pid, &status, WNOHANG) != 0; });
  end.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  end.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  // Bubblewrap reports a signal as a shell does.
  if (is_confined_ && end.exit_status > 128 && end.exit_status <= 128 + SIGSYS)
    end.signal = std::exchange(end.exit_status, 0) - 128;
  holds_by(give_up, [&] {
    pid_t adopted = 0;
    while ((adopted = waitpid(-child_.pid, nullptr, WNOHANG)) > 0) {
    }
    return adopted < 0;
  });
  reaper_entry_.reset();
  OrphanAdoption::bury_dead();
  return *(end_ = end);
}

}  // namespace tiaojia::arena
