#include "arena/runner/crew.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/process/affinity.hpp"
#include "arena/text/errors.hpp"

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

Crew::~Crew() {
  stop_ = true;
  shop_.mailbox.close();
}

void Crew::add_worker(std::vector<int> processors) {
  threads_.emplace_back([&shop = shop_, processors = std::move(processors)] {
    WorkerDone done;
    try {
      if (!processors.empty()) bind_thread_to(processors);
      Worker(shop).play_all();
    } catch (const Interrupted&) {
      done.failure = nullptr;
    } catch (...) {
      done.failure = std::current_exception();
    }
    shop.mailbox.post(done);
  });
}

}  // namespace tiaojia::arena
