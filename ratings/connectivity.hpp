#pragma once

#include <span>
#include <vector>

#include "ratings/pairings.hpp"

namespace tiaojia::ratings {

// A division of the players.
struct Partition {
  std::vector<Index> part_of;
  std::vector<std::vector<Index>> members;
};

// What the results allow to be measured. Anchored players count as joined to each other, since
// their distances are given.
struct Connectivity {
  Connectivity(const Pairings& pairings, std::span<const Index> anchored);

  bool within_tier(const Pairing& pairing) const {
    return tiers.part_of[pairing.low] == tiers.part_of[pairing.high];
  }

  // Players linked by games. The largest group comes first.
  Partition groups;
  // Players linked, in both directions, by wins or draws: the likelihood has a finite maximum
  // within a tier. Games between two tiers were all won by the one with the higher number.
  Partition tiers;
};

// For each variant, whether the games pin its first-move advantage to one finite value.
std::vector<bool> fittable_advantages(const Pairings& pairings, const Connectivity& connectivity,
                                      std::span<const Index> anchored);

}  // namespace tiaojia::ratings
