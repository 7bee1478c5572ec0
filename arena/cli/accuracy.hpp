#pragma once

#include <cstdint>

#include "engine/solver/game_audit.hpp"

namespace tiaojia::arena {

/// How well one player's moves kept the value of its games.
struct Accuracy {
  std::int64_t games = 0;
  std::int64_t moves = 0;
  std::int64_t critical = 0;
  std::int64_t wins_thrown = 0;
  std::int64_t draws_thrown = 0;
  std::int64_t winning = 0;  ///< Moves that kept a win when faster or slower wins existed.
  std::int64_t quickest = 0;
  std::int64_t plies_lost = 0;

  void add(const MoveAudit& move) {
    ++moves;
    if (move.critical) ++critical;
    if (move.is_mistake()) ++(move.before.verdict == Verdict::win ? wins_thrown : draws_thrown);
    if (!move.pace) return;
    ++winning;
    if (move.pace->plies_lost == 0) ++quickest;
    plies_lost += move.pace->plies_lost;
  }
  double per_winning_move(std::int64_t count) const { return static_cast<double>(count) / winning; }
  std::int64_t kept() const { return critical - wins_thrown - draws_thrown; }
  /// The share of critical moves that kept the value, or -1 if there were none.
  double share() const { return critical == 0 ? -1 : static_cast<double>(kept()) / critical; }
};

}  // namespace tiaojia::arena
