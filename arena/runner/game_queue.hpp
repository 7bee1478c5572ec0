#pragma once

#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "arena/tournament/open_event.hpp"

namespace tiaojia::arena {

/// The numbers of the stored games, as runs, so that an unbroken event takes no memory.
class StoredNumbers {
 public:
  /// In rising order.
  void add(std::int64_t number);
  bool contains(std::int64_t number) const;

 private:
  std::vector<std::pair<std::int64_t, std::int64_t>> runs_;
};

/// Hands the games that are still to be played to the workers, in the schedule's order.
class GameQueue {
 public:
  GameQueue(const OpenEvent& event, StoredNumbers stored);

  /// One game, or both of a pair where that spares starting engines. Empty when none is left.
  std::vector<Fixture> take();

  /// Leaves a player's remaining games unplayed. False if that was done already.
  bool withdraw(int player);
  bool can_play(const Fixture& fixture);

 private:
  bool any_pairing_left() const;

  const Schedule schedule_;
  const Format format_;
  const StoredNumbers stored_;
  const int stride_;
  const bool whole_pairs_;

  std::mutex mutex_;
  std::int64_t next_pair_;
  std::vector<Fixture> waiting_;
  std::vector<bool> absent_;
  bool exhausted_;
};

}  // namespace tiaojia::arena
