#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "arena/report/rating_report.hpp"
#include "arena/tournament/open_event.hpp"
#include "ratings/sprt.hpp"

namespace tiaojia::arena {

/// The running totals of an event, in memory that does not grow with its games.
class Scoreboard {
 public:
  explicit Scoreboard(const OpenEvent& event);

  /// A game of an earlier run. The test has seen it already.
  void add_stored(const GameSummary& game);
  /// A new game. The test looks at each pair that this completes, and stops at a verdict.
  void add(const GameSummary& game);

  std::int64_t games() const { return games_; }
  /// By place in the event.
  const std::vector<Tally>& tallies() const { return tallies_; }
  const std::vector<std::int64_t>& forfeits() const { return forfeits_; }

  // The rest is for a match of two, from the first player's side.
  bool in_pairs() const { return games_per_sample_ == 2; }
  /// Five counts of pairs or three of games. A test takes them in the schedule's order, so these
  /// may lag behind the tallies.
  ratings::Counts counts() const { return counts_; }
  std::int64_t samples() const { return samples_; }
  /// Of the pairs that scored one point, those that were two draws.
  std::int64_t twice_drawn() const { return twice_drawn_; }
  /// Nothing unless the event is a test.
  std::optional<ratings::SprtResult> test() const;
  bool decided() const { return decided_; }

 private:
  struct Sample {
    int games = 0;
    int half_points = 0;
    int draws = 0;
  };
  void note(const GameSummary& game, bool testing);
  void count(std::map<std::int64_t, Sample>::iterator sample);

  std::map<RowId, int> places_;
  std::vector<Tally> tallies_;
  std::vector<std::int64_t> forfeits_;
  std::int64_t games_ = 0;

  std::optional<ratings::SprtSettings> test_;
  int games_per_sample_;
  std::vector<std::uint64_t> counts_;
  std::map<std::int64_t, Sample> open_samples_;
  std::int64_t samples_ = 0;
  std::int64_t twice_drawn_ = 0;
  std::optional<std::int64_t> stored_verdict_at_;
  bool decided_ = false;
};

}  // namespace tiaojia::arena
