#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "arena/model/job.hpp"

namespace tiaojia::arena {

struct JobStarted {
  Job job;
};
/// Another machine has become ready, or has failed.
struct HostNews {
  std::size_t index = 0;  ///< Among the run's remote hosts.
  std::string name{};
  int slots = 0;  ///< 0 after a failure.
  std::string failure{};
  bool is_hopeless = false;  ///< A run that has no other host should not wait for this one.
  std::vector<std::string> warnings{};
};
/// A thread's last message.
struct WorkerDone {
  std::exception_ptr failure;
};
using WorkerMessage = std::variant<JobStarted, JobResult, HostNews, WorkerDone>;

/// From the workers to the one thread that stores and prints. It is bounded, so a slow disk or
/// reader holds the workers up, between games, rather than fill the memory.
class Mailbox {
 public:
  void post(WorkerMessage message) {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return closed_ || messages_.size() < capacity; });
    if (closed_) return;
    messages_.push_back(std::move(message));
    has_mail_.notify_one();
  }

  /// Never waits, since a connection must be kept alive. The messages are collected together.
  void post_at_once(std::vector<WorkerMessage> messages) {
    const std::scoped_lock lock(mutex_);
    if (closed_) return;
    for (WorkerMessage& message : messages) messages_.push_back(std::move(message));
    has_mail_.notify_one();
  }

  /// All that has come; nothing if patience runs out.
  std::vector<WorkerMessage> collect(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    has_mail_.wait_for(lock, patience, [&] { return !messages_.empty(); });
    has_room_.notify_all();
    return std::exchange(messages_, {});
  }

  /// Later messages are dropped.
  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    has_room_.notify_all();
  }

 private:
  static constexpr std::size_t capacity = 2048;

  std::mutex mutex_;
  std::condition_variable has_mail_;
  std::condition_variable has_room_;
  std::vector<WorkerMessage> messages_;
  bool closed_ = false;
};

}  // namespace tiaojia::arena
