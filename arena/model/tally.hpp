#pragma once

#include <cstdint>

#include "ratings/match.hpp"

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

/// A match of two from one player's side, and the verdict if it is a test.
struct MatchTotals : ratings::MatchTotals {
  std::int64_t seen = 0;  ///< All games, counted or not.
  ratings::Verdict verdict{};

  Tally tally() const { return {wins, draws, losses}; }
  std::int64_t left_out() const { return seen - games(); }
};

}  // namespace tiaojia::arena
