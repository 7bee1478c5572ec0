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
/// A worker's last message.
struct WorkerDone {
  std::exception_ptr failure;
};
using WorkerMessage = std::variant<JobStarted, JobResult, WorkerDone>;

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
