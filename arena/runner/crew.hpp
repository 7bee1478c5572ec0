#pragma once

#include <thread>
#include <vector>

#include "arena/runner/worker.hpp"

namespace tiaojia::arena {

/// The processors for each of the session's games; all empty without -use-affinity. Throws
/// UsageError for one that this program may not use.
std::vector<std::vector<int>> share_processors(const SessionSettings& session);

/// The workers' threads. Each posts WorkerDone last. The destructor stops and awaits them.
class Crew {
 public:
  Crew(Workshop& shop, std::atomic<bool>& stop) : shop_(shop), stop_(stop) {}
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void add_worker(std::vector<int> processors);

 private:
  Workshop& shop_;
  std::atomic<bool>& stop_;
  std::vector<std::jthread> threads_;
};

}  // namespace tiaojia::arena
