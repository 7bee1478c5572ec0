#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "arena/model/job.hpp"

namespace tiaojia::arena {

/// Who meets whom in a round of a fixed schedule.
struct Opponents {
  /// The number of pairings for these numbers of seeds and other players.
  std::function<std::int64_t(int seeds, int others)> count;
  /// The earlier and the later player of a pairing. A newcomer's pairings come last.
  std::function<std::pair<int, int>(std::int64_t index, int seeds)> pairing;
};

/// An event's games, computed from their numbers, so that it takes no memory however long it is.
/// The order is by round, variant, opening and pairing, and an extension only appends to it.
/// Stored events depend on this numbering.
class Schedule {
 public:
  /// Throws UsageError if there would be too many games.
  Schedule(const Format& format, Opponents opponents, int variants,
           const std::vector<Stage>& stages);

  std::int64_t games() const { return games_; }
  std::int64_t pairs() const { return pairs_; }
  std::int64_t games_in(const Shard& shard) const;

  /// The one or two games of a pair.
  std::vector<Job> jobs_of_pair(std::int64_t pair) const;

 private:
  /// A range of rounds for a range of pairings.
  struct Block {
    std::int64_t first_round, rounds, first_pairing, pairings, pairs_before, games_before;
  };

  Format format_;
  Opponents opponents_;
  int variants_;
  std::int64_t pairs_per_match_;
  std::vector<Block> blocks_;
  std::int64_t rounds_ = 0;
  std::int64_t pairs_ = 0;
  std::int64_t games_ = 0;
};

}  // namespace tiaojia::arena
