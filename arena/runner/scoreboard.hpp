#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "arena/display/snapshot.hpp"
#include "arena/model/job.hpp"
#include "arena/standings/match_count.hpp"

namespace tiaojia::arena {

/// Counts a run's results into its snapshot.
class Scoreboard {
 public:
  explicit Scoreboard(RunSnapshot& snapshot);

  /// Add the results of earlier runs first, in the order of their numbers.
  void add_stored(const GameSummary& game);
  void add_stored(const AnswerRecord& answer);
  bool was_stored(std::int64_t number) const;

  /// Games are counted before they are shown, because no game may be stored after a verdict.
  MatchTotals count(const GameSummary& game);
  void show(const JobResult& result, MatchTotals match);

 private:
  void note_stored(std::int64_t number);
  void add_to_players(const GameSummary& game);

  RunSnapshot& snapshot_;
  std::map<RowId, int> indexes_;
  MatchCount match_;
  /// The game numbers of earlier runs, as ranges to save memory.
  std::vector<std::pair<std::int64_t, std::int64_t>> stored_;
};

}  // namespace tiaojia::arena
