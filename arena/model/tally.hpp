#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/base/words.hpp"

namespace tiaojia::arena {

struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  void add(int half_points) { ++(half_points == 2 ? wins : half_points == 1 ? draws : losses); }
  std::int64_t games() const { return wins + draws + losses; }
  double points() const { return wins + draws / 2.0; }
  /// From 0 to 1. There must be games.
  double score() const { return points() / games(); }
};

/// A match of two, from one player's side: its whole pairs or, while there is none, its games.
struct MatchTotals {
  std::vector<std::uint64_t> counts{0, 0, 0};  ///< By half points: five for pairs, three for games.
  Tally tally{};                               ///< Of the games that `counts` holds.
  std::int64_t twice_drawn = 0;                ///< The pairs that were two draws.
  std::int64_t left_out = 0;                   ///< The games that it does not hold.

  bool in_pairs() const { return counts.size() == 5; }
  /// Says what `left_out` is; empty if it is 0.
  std::string remark() const {
    if (left_out == 0) return "";
    return "Left out: " + counted(left_out, "game") +
           " without a partner, or past a test's verdict\n";
  }
  std::int64_t samples() const { return tally.games() / (in_pairs() ? 2 : 1); }
};

}  // namespace tiaojia::arena
