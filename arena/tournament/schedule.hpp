#pragma once

#include <cstdint>
#include <vector>

#include "arena/model/event_settings.hpp"
#include "arena/model/fixture.hpp"

namespace tiaojia::arena {

/// The size of an event at its start, or after one extension.
struct Stage {
  int players = 0;
  std::int64_t rounds = 0;

  bool operator==(const Stage&) const = default;
};

/// An event's games, computed from their numbers, so that it takes no memory however long it is.
/// The order is by round, variant, opening and pairing, and an extension only appends to it.
/// Stored events depend on this numbering.
class Schedule {
 public:
  /// Throws UsageError if there would be too many games.
  Schedule(const Format& format, int variants, const std::vector<Stage>& stages);

  std::int64_t games() const { return games_; }
  std::int64_t pairs() const { return pairs_; }
  /// How many openings each variant needs.
  std::int64_t openings() const { return rounds_ * pairs_per_meeting_; }
  std::int64_t games_in(const Shard& shard) const;

  /// The one or two games of a pair.
  std::vector<Fixture> games_of_pair(std::int64_t pair) const;

 private:
  /// A run of rounds for a run of pairings.
  struct Block {
    std::int64_t first_round, rounds, first_pairing, pairings, pairs_before, games_before;
  };

  std::int64_t pairings_among(int players) const;
  std::pair<int, int> pairing(std::int64_t index) const;

  Format format_;
  int variants_;
  std::int64_t pairs_per_meeting_;
  std::vector<Block> blocks_;
  std::int64_t rounds_ = 0;
  std::int64_t pairs_ = 0;
  std::int64_t games_ = 0;
};

}  // namespace tiaojia::arena
