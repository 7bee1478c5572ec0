#include "arena/runner/job_queue.hpp"

#include <algorithm>
#include <iterator>

namespace tiaojia::arena {
namespace {

constexpr int rounds_that_mix = 4;
constexpr std::size_t max_jobs_at_once = 8;

}  // namespace

void JobQueue::add(std::vector<Job> jobs) {
  const std::scoped_lock lock(mutex_);
  std::ranges::move(jobs, std::back_inserter(jobs_));
  if (!jobs.empty()) changed_.notify_all();
}

std::size_t JobQueue::size() {
  const std::scoped_lock lock(mutex_);
  return jobs_.size();
}

std::size_t JobQueue::remove_jobs_of(int player) {
  const std::scoped_lock lock(mutex_);
  return std::erase_if(jobs_, [&](const Job& job) { return job.p1 == player || job.p2 == player; });
}

std::vector<Job> JobQueue::take(const std::vector<int>& running) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return closed_ || !jobs_.empty(); });
  if (closed_) return {};
  const auto period = [](const Job& job) { return (job.round - 1) / rounds_that_mix; };
  const auto may_overtake = [&, first = period(jobs_.front())](const auto& job) {
    return job != jobs_.end() && period(*job) == first;
  };
  const auto starts = [&](const Job& job) {
    return std::ranges::count_if(std::array{job.p1, job.p2}, [&](int player) {
      return player != Job::nobody && std::ranges::count(running, player) == 0;
    });
  };
  auto best = jobs_.begin();
  for (auto job = best; starts(*best) > 0 && may_overtake(job); ++job) {
    if (starts(*job) < starts(*best)) best = job;
  }
  std::vector<Job> taken = {std::move(*best)};
  auto next = jobs_.erase(best);
  // Another worker would start the same two engines for the rest of their games.
  const bool keeps_pairing = taken[0].spec->players.size() > 2 && !taken[0].is_question();
  while (keeps_pairing && may_overtake(next) && taken.size() < max_jobs_at_once &&
         jobs_.size() > taken.size() * workers_) {
    if (std::minmax(next->p1, next->p2) != std::minmax(taken[0].p1, taken[0].p2)) {
      ++next;
      continue;
    }
    taken.push_back(std::move(*next));
    next = jobs_.erase(next);
  }
  return taken;
}

void JobQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

}  // namespace tiaojia::arena
