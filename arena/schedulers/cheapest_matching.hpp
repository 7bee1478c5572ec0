#pragma once

#include <cstdint>
#include <vector>

namespace tiaojia::arena {

struct PossiblePair {
  int one;
  int other;
  std::int64_t cost;
};

/// A minimum-cost perfect matching, as each node's partner. Empty if there is none.
std::vector<int> cheapest_matching(int count, const std::vector<PossiblePair>& pairs);

}  // namespace tiaojia::arena
