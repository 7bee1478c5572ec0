#include "arena/standings/match_count.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "arena/base/unicode.hpp"

namespace tiaojia::arena {

void MatchCount::begin_event(const EventRecord& event) {
  test_ = event.sprt;
  ended_ = false;
  next_number_ = 1;
  early_games_.clear();
  first_halves_.clear();
}

void MatchCount::add(const GameSummary& game, const Stop& stop) {
  ++seen_;
  if (!test_) return count(game);
  if (!test_->verdict.empty() && game.pair > test_->pairs) return;
  early_games_.emplace(game.number, game);
  while (!ended_ && early_games_.contains(next_number_)) {
    count(early_games_.extract(next_number_++).mapped());
    ended_ = stop && stop();
  }
}

void MatchCount::count(const GameSummary& game) {
  const int result = static_cast<int>(game.result);
  const int half_points = game.p1 == player_ ? result : 2 - result;
  games_.add(half_points);
  if (game.pair == 0) return;
  const auto [first, is_first] = first_halves_.try_emplace(game.pair, half_points);
  if (is_first) return;
  const int other = first_halves_.extract(first).mapped();
  ++pairs_.counts.at(other + half_points);
  pairs_.tally.add(other);
  pairs_.tally.add(half_points);
  if (other == 1 && half_points == 1) ++pairs_.twice_drawn;
}

MatchTotals MatchCount::totals() const {
  MatchTotals totals = pairs_;
  if (totals.tally.games() == 0) {
    const std::array counts = {games_.losses, games_.draws, games_.wins};
    totals = {{counts.begin(), counts.end()}, games_};
  }
  totals.left_out = seen_ - totals.tally.games();
  return totals;
}

StoredMatch count_match(Store& store, const std::vector<EventRecord>& events) {
  const std::vector<RowId>& players = events.at(0).players;
  for (const EventRecord& event : events) {
    if (event.players.size() != 2) {
      throw std::runtime_error(fmt::format("an SPRT is for two players, and the event '{}' has {}",
                                           printable(event.name), event.players.size()));
    }
    if (!std::ranges::is_permutation(event.players, players)) {
      throw std::runtime_error(fmt::format("the events '{}' and '{}' have different players",
                                           printable(events[0].name), printable(event.name)));
    }
  }
  MatchCount match(players[0]);
  for (const EventRecord& event : events) {
    match.begin_event(event);
    store.scan_games({.events = {event.id}}, [&](const GameSummary& game) { match.add(game); });
  }
  const auto records = store.players();
  return {records.at(players[0]).label, records.at(players[1]).label, match.totals()};
}

}  // namespace tiaojia::arena
