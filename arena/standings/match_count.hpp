#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/tally.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// The one count of a match's pairs: a run, `sprt` and the page all show its totals.
class MatchCount {
 public:
  /// The totals are from that player's side.
  explicit MatchCount(RowId player) : player_(player) {}

  /// The games that follow are this event's. A test's count in the schedule's order, lest quick
  /// results come before slow ones and bias it, and only as far as its verdict.
  void begin_event(const EventRecord& event);

  /// Is asked after each game that is counted. Once it is true the event's count has ended.
  using Stop = std::function<bool()>;
  /// A game whose `pair` is 0 waits for no partner, and so takes no memory.
  void add(const GameSummary& game, const Stop& stop = {});

  MatchTotals totals() const;

 private:
  void count(const GameSummary& game);

  RowId player_;
  std::int64_t seen_ = 0;
  Tally games_;
  MatchTotals pairs_{.counts = {0, 0, 0, 0, 0}};

  // Of the present event.
  std::optional<SprtRecord> test_;
  bool ended_ = false;
  std::int64_t next_number_ = 1;
  std::map<std::int64_t, GameSummary> early_games_;  ///< By number.
  std::map<std::int64_t, int> first_halves_;         ///< Half points, by pair.
};

struct StoredMatch {
  std::string player;  ///< The first of the first event; the totals are from its side.
  std::string opponent;
  MatchTotals totals;
};

/// Throws unless every event has the same two players.
StoredMatch count_match(Store& store, const std::vector<EventRecord>& events);

}  // namespace tiaojia::arena
