#pragma once

#include "arena/remote/mirror.hpp"
#include "arena/worker/variant_cache.hpp"

namespace tiaojia::arena {

/// Moves the event into the mirror, and gives each of its programs a trial there. Throws Refusal
/// unless this machine can enforce the guards and has the same players. Returns the warnings.
Words hold_host_trials(Shipment& shipment, const Mirror& mirror, VariantCache& cache);

}  // namespace tiaojia::arena
