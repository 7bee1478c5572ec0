#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <map>
#include <set>

#include "arena/match/engine_keeper.hpp"
#include "arena/model/job.hpp"
#include "arena/worker/variant_cache.hpp"

namespace tiaojia::arena {

/// Turns the jobs of one event into results, one at a time.
class Worker {
 public:
  /// One more than a game needs, which halves the starts in a round robin.
  static constexpr std::size_t max_engines = 3;

  Worker(VariantCache& cache, const std::atomic<bool>& stop) : cache_(cache), stop_(stop) {}

  /// Calls `on_start` once the engines are ready. Throws Interrupted when the run is stopped.
  JobResult play(const Job& job, const std::function<void()>& on_start);

  /// The players whose engines it keeps running.
  std::vector<int> running_players() const;

  /// Throws Interrupted when the run is stopped.
  void pause(std::chrono::milliseconds time) const;

 private:
  /// A running engine. A player that plays itself needs a second seat.
  struct Seat {
    int player;
    bool is_second;
    EngineKeeper keeper;
    SteadyClock::time_point next_file_check{};
  };

  void play_once(JobResult& result, const std::function<void()>& on_start);
  Seat& seat_for(const Job& job, int side);
  Engine& ready_engine(const Job& job, int side);
  Arbiter& ready_arbiter(const Job& job);

  VariantCache& cache_;
  const std::atomic<bool>& stop_;
  std::list<Seat> seats_;                             ///< Most recently used first.
  std::map<int, std::unique_ptr<Arbiter>> arbiters_;  ///< By variant.
  /// The last opening, cached because the next game often uses it too. The key is its variant and
  /// number.
  std::string opening_;
  std::pair<int, std::int64_t> opening_key_{-1, 0};
  std::set<int> broken_players_;
};

}  // namespace tiaojia::arena
