#pragma once

#include <string>
#include <vector>

#include "arena/store/store.hpp"
#include "arena/worker/variant_cache.hpp"

// Decides which of a request's candidates can play, and in which order.
namespace tiaojia::arena {

/// Removes withdrawn players from the request, so that they are not tried or entered again.
void drop_withdrawn(const EventRecord& stored, EventRequest& request);

/// Gives each candidate a trial. Throws if any fails, unless the event may go on without it.
void try_candidates(EventRequest& request, const std::vector<std::string>& books,
                    const EventRecord* stored, VariantCache& cache,
                    const std::filesystem::path& database);

/// Sorts the candidates by rating. Call it after the trials, which identify them. Unrated
/// candidates come last and keep their order.
void seed_by_rating(Store& store, EventRequest& request);

}  // namespace tiaojia::arena
