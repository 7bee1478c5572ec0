#include "arena/runner/worker_pool.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/process/affinity.hpp"
#include "arena/worker/worker.hpp"

namespace tiaojia::arena {

std::vector<std::vector<int>> share_processors(const SessionSettings& session) {
  std::vector<std::vector<int>> shares(session.concurrency);
  if (!session.use_affinity) return shares;
  const std::vector<int> usable = usable_processors();
  for (const int processor : session.processors) {
    if (std::ranges::count(usable, processor) != 0) continue;
    throw UsageError(fmt::format("-use-affinity: processor {} is not among those allowed here: {}",
                                 processor, fmt::join(usable, ",")));
  }
  const std::vector<int>& chosen = session.processors.empty() ? usable : session.processors;
  // Equal shares, so that no game runs faster than another.
  const std::size_t each = std::max<std::size_t>(1, chosen.size() / shares.size());
  for (std::size_t i = 0; i < each * shares.size(); ++i) {
    shares[i % shares.size()].push_back(chosen[i % chosen.size()]);
  }
  return shares;
}

WorkerPool::WorkerPool(const SessionSettings& session, VariantCache& cache, std::atomic<bool>& stop)
    : stop_(stop), queue_(session.concurrency) {
  const auto work = [this, &cache,
                     wait = session.pause_between_games](const std::vector<int>& processors) {
    WorkerDone done;
    try {
      if (!processors.empty()) bind_thread_to(processors);
      Worker worker(cache, stop_);
      for (std::vector<Job> jobs; !(jobs = queue_.take(worker.running_players())).empty();) {
        for (const Job& job : jobs) {
          mailbox_.post(worker.play(job, [&] { mailbox_.post(JobStarted{job}); }));
          worker.pause(wait);
        }
      }
    } catch (const Interrupted&) {
      done.failure = nullptr;
    } catch (...) {
      done.failure = std::current_exception();
    }
    mailbox_.post(done);
  };
  try {
    for (const std::vector<int>& share : share_processors(session))
      threads_.emplace_back(work, share);
  } catch (const std::system_error&) {
    this->stop();
    throw;
  }
}

void WorkerPool::stop() {
  stop_ = true;
  queue_.close();
  mailbox_.close();
}

}  // namespace tiaojia::arena
