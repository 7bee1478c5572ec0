#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "arena/model/tally.hpp"
#include "arena/store/store.hpp"
#include "ratings/match.hpp"

namespace tiaojia::arena {

/// Counts an event of two players. A run, `list`, `sprt` and the page all use it, so they agree on
/// the totals and the verdict.
class MatchCount {
 public:
  /// The totals are from the side of the event's first player.
  explicit MatchCount(const EventRecord& event);

  /// Games may come in any order. A test counts them in the schedule's order, since quick results
  /// would otherwise come first and bias it. It counts no game past its verdict.
  void add(const GameSummary& game);

  const ratings::Verdict& verdict() const { return verdict_; }
  MatchTotals totals() const { return {match_.totals(), seen_, verdict_}; }

 private:
  RowId player_;
  bool is_test_;
  ratings::Match match_;
  ratings::Verdict verdict_;
  std::int64_t seen_ = 0;
  std::int64_t next_number_ = 1;
  std::map<std::int64_t, GameSummary> early_games_;  ///< By number.
};

/// The totals and the verdict of a stored event of two players.
MatchTotals count_match(Store& store, const EventRecord& event);

/// Pools several events into one SPRT, from the side of the first event's first player. An event
/// with its own SPRT contributes only the games up to its verdict. Throws unless every event has
/// the same two players.
MatchTotals test_events(Store& store, const std::vector<EventRecord>& events,
                        const ratings::SprtSettings& test);

/// Up to 400 points of (games played, log-likelihood ratio), for the chart of an SPRT.
std::vector<std::pair<std::int64_t, double>> sprt_path(Store& store, const EventRecord& event,
                                                       const MatchTotals& last);

}  // namespace tiaojia::arena
