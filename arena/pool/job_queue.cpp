#include "arena/pool/job_queue.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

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
  auto next = best;
  std::vector<Job> taken = {take_here(next)};
  // Another worker would start the same two engines for the rest of their games.
  const bool keeps_pairing = taken[0].spec->players.size() > 2 && !taken[0].is_question();
  while (keeps_pairing && may_overtake(next) && taken.size() < max_jobs_at_once &&
         jobs_.size() > taken.size() * (local_slots_ + remote_slots_)) {
    if (std::minmax(next->p1, next->p2) != std::minmax(taken[0].p1, taken[0].p2)) {
      ++next;
      continue;
    }
    taken.push_back(take_here(next));
  }
  return taken;
}

Job JobQueue::take_here(std::deque<Job>::iterator& job) {
  // The games of a pair lie side by side.
  const bool has_partner = (job != jobs_.begin() && pair_of(job[-1]) == pair_of(*job)) ||
                           (job + 1 != jobs_.end() && pair_of(job[1]) == pair_of(*job));
  if (has_partner) {
    begun_here_.insert(pair_of(*job));
  } else {
    begun_here_.erase(pair_of(*job));
  }
  Job taken = std::move(*job);
  job = jobs_.erase(job);
  return taken;
}

void JobQueue::add_remote_slots(int slots) {
  const std::scoped_lock lock(mutex_);
  remote_slots_ += slots;
}

std::size_t JobQueue::remote_slots() {
  const std::scoped_lock lock(mutex_);
  return remote_slots_;
}

std::vector<Job> JobQueue::borrow_pairs(std::size_t needed, std::size_t spare) {
  const std::scoped_lock lock(mutex_);
  std::vector<Job> lent;
  for (auto job = jobs_.begin(); job != jobs_.end() && !closed_;) {
    const bool completes_pair = !lent.empty() && pair_of(lent.back()) == pair_of(*job);
    const bool has_plenty = jobs_.size() > local_slots_ + remote_slots_;
    if (!completes_pair && lent.size() >= needed + (has_plenty ? spare : 0)) break;
    if (begun_here_.contains(pair_of(*job))) {
      ++job;
      continue;
    }
    lent.push_back(std::move(*job));
    job = jobs_.erase(job);
  }
  return lent;
}

void JobQueue::give_back(std::vector<Job> jobs) {
  const std::scoped_lock lock(mutex_);
  jobs_.insert(jobs_.begin(), std::make_move_iterator(jobs.begin()),
               std::make_move_iterator(jobs.end()));
  changed_.notify_all();
}

bool JobQueue::deserves_second_host(std::int64_t pair, std::size_t host, int slots) {
  const std::scoped_lock lock(mutex_);
  return std::cmp_greater(local_slots_ + remote_slots_, slots) &&
         first_to_fail_.try_emplace(pair, host).first->second == host;
}

void JobQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

}  // namespace tiaojia::arena
