#pragma once

#include "ratings/connectivity.hpp"
#include "ratings/model.hpp"

namespace tiaojia::ratings {

// Moves the parameters that are not held to the maximum of the likelihood of the games within
// tiers. Each tier must have a held player, and each free advantage must be fittable.
void maximise_likelihood(const Pairings& pairings, const Connectivity& connectivity,
                         Parameters& parameters);

}  // namespace tiaojia::ratings
