#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "arena/pool/job_queue.hpp"
#include "arena/pool/mailbox.hpp"
#include "arena/worker/variant_cache.hpp"

namespace tiaojia::arena {

/// The processors for each of the session's games; all empty without -use-affinity. Throws
/// UsageError for one that this program may not use.
std::vector<std::vector<int>> share_processors(const SessionSettings& session);

/// Throws if the limit on open files cannot be raised far enough.
void reserve_descriptors_for(int slots, std::size_t remote_hosts = 0);

/// A thread for each of this machine's slots, and any that stand for other machines. They take jobs
/// from the queue, and post what comes of them. The destructor stops and awaits them.
class WorkerPool {
 public:
  WorkerPool(const SessionSettings& session, VariantCache& cache, std::atomic<bool>& stop);
  ~WorkerPool() { stop(); }
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// The work must end soon after the flag `stop` is set.
  void add_thread(std::function<void()> work);

  std::size_t size() const { return threads_.size(); }
  JobQueue& queue() { return queue_; }
  Mailbox& mailbox() { return mailbox_; }

 private:
  void stop();

  std::atomic<bool>& stop_;
  JobQueue queue_;
  Mailbox mailbox_;
  std::vector<std::jthread> threads_;
};

}  // namespace tiaojia::arena
