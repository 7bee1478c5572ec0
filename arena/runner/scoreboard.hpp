#pragma once

#include <map>

#include "arena/display/snapshot.hpp"
#include "arena/model/fixture.hpp"
#include "arena/standings/match_count.hpp"
#include "arena/tournament/ready_event.hpp"

namespace tiaojia::arena {

/// Keeps a run's snapshot, in memory that does not grow with its games.
class Scoreboard {
 public:
  Scoreboard(const ReadyEvent& event, const std::string& database);

  RunSnapshot& snapshot() { return snapshot_; }

  /// A game of an earlier run. A test has seen it already.
  void add_stored(const GameSummary& game);

  /// What a new game makes of the match and its test.
  struct Progress {
    MatchTotals match;
    std::optional<SprtRecord> test;
  };
  /// A verdict is stored with the game that gave it, so games are counted before they are shown.
  Progress count(const GameSummary& game);
  void show(const GameSummary& game, Progress progress);

 private:
  void add_to_match(GameSummary game, const MatchCount::Stop& stop);
  void add_to_players(const GameSummary& game);

  RunSnapshot snapshot_;
  Schedule schedule_;
  std::map<RowId, int> places_;
  MatchCount match_;
};

}  // namespace tiaojia::arena
