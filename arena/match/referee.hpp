#pragma once

#include <array>

#include "arena/match/adjudication.hpp"
#include "arena/match/engine.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// The limits of the mover's `go`. Both arrays here are player 1's, then player 2's.
protocol::Go go_command(const std::array<GameClock, 2>& clocks, int mover);

struct RefereedGame {
  /// Has the opening, moves, statistics, result, reason, detail and starting time.
  GameRecord record;
  std::string movers{};  ///< 1 or 2 for each move that an engine made.
  int fatal_signal = 0;  ///< The signal that killed the loser, if any.
  std::string refused_move{};
  bool machine_was_late = false;  ///< If true, a loss on time is not the loser's fault.
};

/// Plays the game that the arbiter has started to its end, between two engines that are ready for
/// it. An engine's fault loses the game. With `one_move` it ends after the first.
RefereedGame referee_game(Arbiter& arbiter, const std::array<Engine*, 2>& engines,
                          const AdjudicationSettings& adjudication, bool one_move = false);

}  // namespace tiaojia::arena
