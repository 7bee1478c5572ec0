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

/// The one count of an event of two players. A run, `list`, `sprt` and the page all show its
/// totals, and a test's verdict comes from nowhere else.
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

/// One test of the games of several events, from the side of the first event's first player. An
/// event with a test of its own gives its games up to that verdict. Throws unless every event has
/// the same two players.
MatchTotals test_events(Store& store, const std::vector<EventRecord>& events,
                        const ratings::SprtSettings& test);

/// A test's games so far and their log-likelihood ratio, at up to 400 moments.
std::vector<std::pair<std::int64_t, double>> sprt_path(Store& store, const EventRecord& event,
                                                       const MatchTotals& last);

}  // namespace tiaojia::arena
