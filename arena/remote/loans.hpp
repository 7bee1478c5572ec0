#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "arena/pool/job_queue.hpp"

namespace tiaojia::arena {

/// The jobs that one connection has borrowed. A result is held here until its pair is whole, so
/// that a lost host never leaves half a pair for another. The destructor gives the rest back.
class Loans {
 public:
  Loans(JobQueue& queue, int slots);
  ~Loans();
  Loans(const Loans&) = delete;
  Loans& operator=(const Loans&) = delete;

  bool has_free_slot() const { return unfinished_ < slots_; }
  /// Jobs for the free slots, and enough in reserve to hide the network's delay.
  std::vector<Job> borrow();

  /// Throws unless that job is lent and has no result yet.
  const Job& job(std::int64_t pair, std::int64_t number) const;
  /// Returns the results of its pair once that is whole, and otherwise none.
  std::vector<JobResult> settle(JobResult result);

 private:
  using Clock = std::chrono::steady_clock;
  struct Pair {
    std::vector<Job> jobs;
    std::vector<JobResult> results;
  };

  JobQueue& queue_;
  std::size_t slots_;
  std::map<std::int64_t, Pair> pairs_;
  std::size_t unfinished_ = 0;
  std::deque<Clock::time_point> recent_results_;
};

}  // namespace tiaojia::arena
