#pragma once

#include <string>
#include <vector>

#include "arena/store/store.hpp"
#include "arena/worker/variant_cache.hpp"

// Who of a request's candidates can play, and in which order.
namespace tiaojia::arena {

/// So that one who has withdrawn is neither tried nor entered again.
void drop_withdrawn(const EventRecord& stored, EventRequest& request);

/// Gives each its trial. Throws if some cannot play, unless the event may go on without them.
void try_candidates(EventRequest& request, const std::vector<std::string>& books,
                    const EventRecord* stored, VariantCache& cache,
                    const std::filesystem::path& database);

/// After their trials, which tell who they are. Those without a rating keep their order, after the
/// others.
void seed_by_rating(Store& store, EventRequest& request);

}  // namespace tiaojia::arena
