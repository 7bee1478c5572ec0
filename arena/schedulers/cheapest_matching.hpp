#pragma once

#include <cstdint>
#include <vector>

namespace tiaojia::arena {

struct PossiblePair {
  int one;
  int other;
  std::int64_t cost;
};

/// Each one's partner, so that the costs add up to the least. Empty if not all can have one.
std::vector<int> cheapest_matching(int count, const std::vector<PossiblePair>& pairs);

}  // namespace tiaojia::arena
