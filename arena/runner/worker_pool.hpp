#pragma once

#include <thread>
#include <vector>

#include "arena/runner/worker.hpp"

namespace tiaojia::arena {

/// The processors for each of the session's games; all empty without -use-affinity. Throws
/// UsageError for one that this program may not use.
std::vector<std::vector<int>> share_processors(const SessionSettings& session);

/// The workers' threads. Each posts WorkerDone last. The destructor stops and awaits them.
class WorkerPool {
 public:
  WorkerPool(WorkerContext& context, std::atomic<bool>& stop) : context_(context), stop_(stop) {}
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  void add_worker(std::vector<int> processors);

 private:
  WorkerContext& context_;
  std::atomic<bool>& stop_;
  std::vector<std::jthread> threads_;
};

}  // namespace tiaojia::arena
