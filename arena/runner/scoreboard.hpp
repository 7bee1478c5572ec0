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

  /// The results of earlier runs come first, by rising number.
  void add_stored(const GameSummary& game);
  void add_stored(const AnswerRecord& answer);
  bool was_stored(std::int64_t number) const;

  /// No game is stored after a verdict, so games are counted before they are shown.
  MatchTotals count(const GameSummary& game);
  void show(const JobResult& result, MatchTotals match);

 private:
  void note_stored(std::int64_t number);
  void add_to_players(const GameSummary& game);

  RunSnapshot& snapshot_;
  std::map<RowId, int> indexes_;
  MatchCount match_;
  /// The numbers of earlier runs, as ranges, so that an unbroken event takes no memory.
  std::vector<std::pair<std::int64_t, std::int64_t>> stored_;
};

}  // namespace tiaojia::arena
