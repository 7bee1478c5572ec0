#pragma once

#include <string>
#include <vector>

#include "arena/store/store.hpp"
#include "arena/worker/variant_cache.hpp"

namespace tiaojia::arena {

/// Completes the request's variants: it identifies each referee, reads each book and looks for each
/// table. Returns the lines of each variant's book. `stored` is null for a new event, and so is
/// `store` for a new database.
std::vector<std::string> prepare_variants(EventRequest& request, const EventRecord* stored,
                                          Store* store, VariantCache& cache);

/// Lines that name the referees and say what they leave unchecked.
Words referee_remarks(const EventSpec& spec, VariantCache& cache);

}  // namespace tiaojia::arena
