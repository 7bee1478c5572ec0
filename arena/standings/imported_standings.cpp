#include "arena/standings/imported_standings.hpp"

#include <algorithm>
#include <map>

#include "arena/formats/portable_game.hpp"

namespace tiaojia::arena {

bool games_give_standings(Store& store, const EventRecord& imported) {
  std::map<std::pair<RowId, RowId>, std::int64_t> meetings;
  std::int64_t last_number = 0;
  store.scan_games({.events = {imported.id}}, [&](const GameSummary& game) {
    if (game.p1 != game.p2) ++meetings[std::minmax(game.p1, game.p2)];
    last_number = game.number;
  });
  const auto players = std::ranges::count(imported.players, false, &Participant::withdrawn);
  const auto is_as_often = [&](const auto& pair) {
    return pair.second == meetings.begin()->second;
  };
  const auto last = store.game(imported.id, last_number);
  return std::ssize(meetings) == players * (players - 1) / 2 &&
         std::ranges::all_of(meetings, is_as_often) && last &&
         std::ranges::count(last->tags, no_standings_tag) == 0;
}

}  // namespace tiaojia::arena
