#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

namespace tiaojia::arena {

struct SwissEntry {
  int player = 0;
  std::int64_t half_points = 0;
  std::set<int> met{};  ///< With Meeting::bye, if it has had one.
};

/// One round: the best pair first, and any bye last. `entries` are in the order of seeding. Nobody
/// meets twice or has two byes; empty if that cannot be. `rounds` is the event's length.
std::vector<std::pair<int, int>> swiss_pairs(const std::vector<SwissEntry>& entries,
                                             std::int64_t rounds);

}  // namespace tiaojia::arena
