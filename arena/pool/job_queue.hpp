#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "arena/model/job.hpp"

namespace tiaojia::arena {

/// Jobs with the same one are played on the same host. A question stands alone.
inline std::int64_t pair_of(const Job& job) { return job.is_question() ? job.number : job.pair; }

/// The jobs that wait for a worker. Any thread may use it.
///
/// Starting an engine can cost more than a game, so a worker gets the job that needs the fewest
/// starts. Only jobs of the same few rounds overtake each other, which keeps the standings of an
/// unfinished event even. Another machine borrows whole pairs, in the order of the schedule.
class JobQueue {
 public:
  explicit JobQueue(std::size_t slots) : local_slots_(slots) {}

  void add(std::vector<Job> jobs);
  std::size_t size();
  /// Returns how many there were.
  std::size_t remove_jobs_of(int player);

  /// For a worker whose engines are those of `running`. Waits for a job; empty once it is closed.
  std::vector<Job> take(const std::vector<int>& running);
  void close();

  /// Another machine is ready with so many slots or, if the number is negative, has left.
  void add_remote_slots(int slots);
  std::size_t remote_slots();
  /// At least `needed` jobs if there are so many, and up to `spare` more unless that could leave
  /// somebody's slot idle. It does not wait.
  std::vector<Job> borrow_pairs(std::size_t needed, std::size_t spare);
  /// They go first.
  void give_back(std::vector<Job> jobs);
  /// A host with so many slots could not finish the pair. Whether another should try: there is one,
  /// and no other has failed at it yet.
  bool deserves_second_host(std::int64_t pair, std::size_t host, int slots);

 private:
  /// Moves the iterator on to the next job.
  Job take_here(std::deque<Job>::iterator& job);

  const std::size_t local_slots_;
  std::size_t remote_slots_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::set<std::int64_t> begun_here_;  ///< Pairs whose other game waits, and must stay here.
  std::map<std::int64_t, std::size_t> first_to_fail_;  ///< The host, by pair.
  bool closed_ = false;
};

}  // namespace tiaojia::arena
