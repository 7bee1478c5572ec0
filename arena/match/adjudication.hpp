#pragma once

#include <array>
#include <optional>

#include "arena/match/arbiter.hpp"
#include "arena/model/event_settings.hpp"

namespace tiaojia::arena {

/// Ends one game early. The referee consults it after each move that leaves the game open.
class Adjudicator {
 public:
  explicit Adjudicator(const AdjudicationSettings& settings) : settings_(settings) {}

  /// `mover` is 0 for player 1. The move has already been played in `game`.
  std::optional<Ruling> after_move(int mover, const MoveStats& stats, const Arbiter& game);

 private:
  std::optional<Ruling> by_resignation(int mover, std::optional<std::int64_t> score);
  std::optional<Ruling> by_level_scores(std::optional<std::int64_t> score, int ply);

  AdjudicationSettings settings_;
  int plies_played_ = 0;
  int level_plies_ = 0;
  std::array<int, 2> losing_moves_{};
  std::array<int, 2> winning_moves_{};
};

}  // namespace tiaojia::arena
