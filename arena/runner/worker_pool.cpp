#include "arena/runner/worker_pool.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/process/affinity.hpp"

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

WorkerPool::~WorkerPool() {
  stop_ = true;
  context_.mailbox.close();
}

void WorkerPool::add_worker(std::vector<int> processors) {
  threads_.emplace_back([&context = context_, processors = std::move(processors)] {
    WorkerDone done;
    try {
      if (!processors.empty()) bind_thread_to(processors);
      Worker(context).play_all();
    } catch (const Interrupted&) {
      done.failure = nullptr;
    } catch (...) {
      done.failure = std::current_exception();
    }
    context.mailbox.post(done);
  });
}

}  // namespace tiaojia::arena
