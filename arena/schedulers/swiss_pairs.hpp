#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace tiaojia::arena {

struct SwissEntry {
  int player = 0;
  std::int64_t half_points = 0;
  std::set<int> met{};                ///< Includes Match::bye if the player has had a bye.
  std::map<int, bool> moved_first{};  ///< By round, for the matches that it played.
};

/// One round: the best pair first, and any bye last. The first of a pair moves first. Nobody meets
/// twice or has two byes; empty if that cannot be. `entries` are in the order of seeding, and
/// `rounds_left` includes this round. Sides matter if a match gives one player more first moves.
std::vector<std::pair<int, int>> swiss_pairs(const std::vector<SwissEntry>& entries,
                                             std::int64_t rounds_left, bool sides_matter);

}  // namespace tiaojia::arena
