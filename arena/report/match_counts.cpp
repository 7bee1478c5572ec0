#include "arena/report/match_counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "arena/text/unicode.hpp"

namespace tiaojia::arena {

MatchCounts count_match(Store& store, const std::vector<EventRecord>& events) {
  const std::vector<RowId>& players = events.at(0).players;
  std::vector<std::uint64_t> pairs(5);
  std::vector<std::uint64_t> games(3);
  for (const EventRecord& event : events) {
    if (event.players.size() != 2) {
      throw std::runtime_error(fmt::format("an SPRT is for two players, and the event '{}' has {}",
                                           printable(event.name), event.players.size()));
    }
    if (!std::ranges::is_permutation(event.players, players)) {
      throw std::runtime_error(fmt::format("the events '{}' and '{}' have different players",
                                           printable(events[0].name), printable(event.name)));
    }
    const bool decided = event.sprt && !event.sprt->verdict.empty();
    std::map<std::int64_t, int> first_halves;
    store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
      if (decided && game.pair > event.sprt->pairs) return;
      const int result = static_cast<int>(game.result);
      const int half_points = game.p1 == players[0] ? result : 2 - result;
      ++games.at(half_points);
      if (game.pair == 0) return;
      if (const auto other = first_halves.extract(game.pair)) {
        ++pairs[other.mapped() + half_points];
      } else {
        first_halves[game.pair] = half_points;
      }
    });
  }
  auto records = store.players();
  return {records[players[0]].label, records[players[1]].label,
          std::ranges::max(pairs) > 0 ? pairs : games};
}

}  // namespace tiaojia::arena
