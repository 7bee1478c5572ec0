#include "arena/remote/loans.hpp"

#include <algorithm>
#include <stdexcept>

namespace tiaojia::arena {
namespace {

/// A host keeps as many jobs in reserve as it has finished in this time. That hides a round trip of
/// nearly as long, and a slow host hoards nothing that a test is waiting for.
constexpr std::chrono::milliseconds time_in_reserve{500};

}  // namespace

Loans::Loans(JobQueue& queue, int slots) : queue_(queue), slots_(slots) {
  queue_.add_remote_slots(slots);
}

Loans::~Loans() {
  std::vector<Job> jobs;
  for (const auto& [number, pair] : pairs_)
    jobs.insert(jobs.end(), pair.jobs.begin(), pair.jobs.end());
  queue_.give_back(std::move(jobs));
  queue_.add_remote_slots(-static_cast<int>(slots_));
}

std::vector<Job> Loans::borrow() {
  const Clock::time_point since = Clock::now() - time_in_reserve;
  while (!recent_results_.empty() && recent_results_.front() < since) recent_results_.pop_front();
  const std::size_t wanted = slots_ + recent_results_.size();
  if (unfinished_ >= wanted) return {};
  const std::size_t free_slots = slots_ - std::min(slots_, unfinished_);
  std::vector<Job> jobs = queue_.borrow_pairs(free_slots, wanted - unfinished_ - free_slots);
  for (const Job& job : jobs) pairs_[pair_of(job)].jobs.push_back(job);
  unfinished_ += jobs.size();
  return jobs;
}

const Job& Loans::job(std::int64_t pair, std::int64_t number) const {
  if (const auto lent = pairs_.find(pair); lent != pairs_.end()) {
    const auto& [jobs, results] = lent->second;
    const auto found = std::ranges::find(jobs, number, &Job::number);
    const auto is_its = [&](const JobResult& result) { return result.job.number == number; };
    if (found != jobs.end() && std::ranges::none_of(results, is_its)) return *found;
  }
  throw std::runtime_error("it reported a job that it does not have");
}

std::vector<JobResult> Loans::settle(JobResult result) {
  --unfinished_;
  recent_results_.push_back(Clock::now());
  const auto lent = pairs_.find(pair_of(result.job));
  Pair& pair = lent->second;
  pair.results.push_back(std::move(result));
  if (pair.results.size() < pair.jobs.size()) return {};
  return std::move(pairs_.extract(lent).mapped().results);
}

}  // namespace tiaojia::arena
