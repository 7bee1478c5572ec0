#pragma once

#include <array>
#include <functional>

#include "arena/match/adjudication.hpp"
#include "arena/match/engine.hpp"
#include "arena/store/records.hpp"

namespace tiaojia::arena {

/// The limits of the mover's `go`. Both arrays here are player 1's, then player 2's.
protocol::Go go_command(const std::array<GameClock, 2>& clocks, int mover);

/// Between the rules' results, of games that are over, and the database's.
GameResult game_result(Result result);
Result rules_result(GameResult result);

/// May end a game from its position alone. It is asked before each move, and takes back any
/// moves that it tries.
using PositionJudge = std::function<std::optional<Ruling>(Game&)>;

struct RefereedGame {
  /// Has the opening, moves, statistics, result, reason, detail and starting time.
  GameRecord record;
  int fatal_signal = 0;  ///< If one ended the loser.
};

/// Plays a game to its end between two engines that are ready for it. An engine's fault loses
/// the game; only Interrupted is thrown.
RefereedGame referee_game(Game game, const std::array<Engine*, 2>& engines,
                          const AdjudicationSettings& adjudication,
                          const PositionJudge& judge = {});

}  // namespace tiaojia::arena
