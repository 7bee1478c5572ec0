#include "arena/pool/worker_pool.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/process/affinity.hpp"
#include "arena/process/descriptor.hpp"
#include "arena/worker/worker.hpp"

namespace tiaojia::arena {

std::vector<std::vector<int>> share_processors(const SessionSettings& session) {
  std::vector<std::vector<int>> shares(session.local_slots());
  if (!session.use_affinity || shares.empty()) return shares;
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

void reserve_descriptors_for(int slots, std::size_t remote_hosts) {
  // Three pipes to each child, and the far ends of those that are being started.
  constexpr std::size_t per_game = 15;
  constexpr std::size_t per_host = 9;
  constexpr std::size_t of_our_own = 32;
  reserve_descriptors(of_our_own + per_game * slots + per_host * remote_hosts);
}

WorkerPool::WorkerPool(const SessionSettings& session, VariantCache& cache, std::atomic<bool>& stop)
    : stop_(stop), queue_(session.local_slots()) {
  for (const std::vector<int>& processors : share_processors(session)) {
    add_thread([this, &cache, processors, wait = session.pause_between_games] {
      if (!processors.empty()) bind_thread_to(processors);
      Worker worker(cache, stop_);
      for (std::vector<Job> jobs; !(jobs = queue_.take(worker.running_players())).empty();) {
        for (const Job& job : jobs) {
          mailbox_.post(worker.play(job, [&] { mailbox_.post(JobStarted{job}); }));
          worker.pause(wait);
        }
      }
    });
  }
}

void WorkerPool::add_thread(std::function<void()> work) {
  try {
    threads_.emplace_back([this, work = std::move(work)] {
      WorkerDone done;
      try {
        work();
      } catch (const Interrupted&) {
        done.failure = nullptr;
      } catch (...) {
        done.failure = std::current_exception();
      }
      mailbox_.post(done);
    });
  } catch (const std::system_error&) {
    stop();
    throw;
  }
}

void WorkerPool::stop() {
  stop_ = true;
  queue_.close();
  mailbox_.close();
}

}  // namespace tiaojia::arena
