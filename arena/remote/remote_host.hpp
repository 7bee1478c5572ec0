#pragma once

#include <atomic>

#include "arena/pool/engine_log.hpp"
#include "arena/pool/worker_pool.hpp"
#include "arena/remote/host_plan.hpp"
#include "arena/remote/shipment.hpp"

namespace tiaojia::arena {

/// The coordinator's side of the wire, as a thread of the pool. Like a local slot, it takes jobs
/// from the queue and posts their results. It starts the worker again whenever that is lost, and
/// returns at `stop`, or once the host is left out for good. `index` is for its HostNews.
void play_on_host(const HostPlan& plan, std::size_t index, const Shipment& shipment,
                  WorkerPool& pool, const LogWriter& log, const std::atomic<bool>& stop);

}  // namespace tiaojia::arena
