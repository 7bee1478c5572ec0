#pragma once

#include <vector>

#include "ratings/connectivity.hpp"

namespace tiaojia::ratings {

// Shifts whole tiers, leaving the distances within each as they are. A tier that shut another out
// stands at least as far above it as if one more game between them had been drawn, and every group
// is held together by gaps of exactly that size. `ratings` are log-odds.
void place_tiers(const Pairings& pairings, const Connectivity& connectivity,
                 std::vector<double>& ratings);

}  // namespace tiaojia::ratings
