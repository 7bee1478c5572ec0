#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <vector>

#include "arena/model/job.hpp"

namespace tiaojia::arena {

/// The jobs that wait for a worker. Any thread may use it.
///
/// Starting an engine can cost more than a game, so a worker gets the job that needs the fewest
/// starts. Only jobs of the same few rounds overtake each other, which keeps the standings of an
/// unfinished event even.
class JobQueue {
 public:
  explicit JobQueue(std::size_t workers) : workers_(workers) {}

  void add(std::vector<Job> jobs);
  std::size_t size();
  /// Returns how many there were.
  std::size_t remove_jobs_of(int player);

  /// For a worker whose engines are those of `running`. Waits for a job; empty once it is closed.
  std::vector<Job> take(const std::vector<int>& running);
  void close();

 private:
  const std::size_t workers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  bool closed_ = false;
};

}  // namespace tiaojia::arena
