#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "arena/tournament/pairer.hpp"

namespace tiaojia::arena {

/// Hands the workers those of a pairer's games that are still to be played.
class GameQueue {
 public:
  /// With `whole_pairs` a worker gets both games of a pair, which spares starting engines.
  GameQueue(std::unique_ptr<Pairer> pairer, std::size_t players, bool whole_pairs)
      : pairer_(std::move(pairer)), whole_pairs_(whole_pairs), absent_(players) {}

  /// A game of an earlier run. These come first, by rising number.
  void add_stored(const GameSummary& game);
  /// Each game that is taken comes back in one of these two ways.
  void add_result(const GameSummary& game);
  void give_up_game();

  /// Waits if the next games depend on results. Empty when none is left, or once `stop` is true.
  std::vector<Fixture> take(const std::atomic<bool>& stop);

  /// Leaves a player's remaining games unplayed. False if that was done already.
  bool withdraw(int player);
  bool can_play(const Fixture& fixture);

 private:
  bool is_stored(std::int64_t number) const;

  const std::unique_ptr<Pairer> pairer_;
  const bool whole_pairs_;
  /// The numbers of earlier runs' games, as ranges, so that an unbroken event takes no memory.
  std::vector<std::pair<std::int64_t, std::int64_t>> stored_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Fixture> waiting_;
  std::vector<bool> absent_;
  std::int64_t games_out_ = 0;
};

}  // namespace tiaojia::arena
