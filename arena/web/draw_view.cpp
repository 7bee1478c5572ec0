#include "arena/web/draw_view.hpp"

#include "arena/tournament/contest.hpp"

namespace tiaojia::arena {
namespace {

/// By round, player and opponent. Play-offs count with their round.
using RoundTallies = std::map<std::array<std::int64_t, 3>, Tally>;

RoundTallies round_tallies(Store& store, const EventRecord& event, const Draw& draw) {
  RoundTallies tallies;
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    if (game.pair < 1 || game.pair > draw.pairs()) return;
    for (const Fixture& fixture : draw.games_of_pair(game.pair)) {
      if (fixture.number != game.number) continue;
      const int half_points = static_cast<int>(game.result);
      tallies[{fixture.round - 1, fixture.p1, fixture.p2}].add(half_points);
      tallies[{fixture.round - 1, fixture.p2, fixture.p1}].add(2 - half_points);
    }
  });
  return tallies;
}

}  // namespace

PageJson rounds_view(Store& store, const EventRecord& event, const EventPlan& plan) {
  const Draw draw = draw_of(store, event, plan);
  RoundTallies tallies = round_tallies(store, event, draw);
  const auto players = store.players();
  std::vector<PointsRow> rows(event.players.size());
  for (int place = 0; place < std::ssize(rows); ++place) rows[place].player = place;
  draw.describe(rows);

  PageJson rounds = PageJson::array();
  for (const Meeting& meeting : draw.meetings()) {
    if (meeting.superseded) continue;
    PageJson& view = rounds[meeting.round][meeting.board];
    view["playoffs"] = meeting.leg;
    if (meeting.leg > 0) continue;
    const auto add_side = [&](int player, int opponent) {
      if (player == Meeting::bye) return;
      const RowId id = event.players.at(player);
      const Tally& tally = tallies[{meeting.round, player, opponent}];
      view["games"] = tally.games();
      view["sides"].push_back(
          {{"name", event.has_withdrawn(id) ? PageJson() : PageJson(players.at(id).label)},
           {"points", tally.points()},
           {"through", rows[player].stage > meeting.round + 1}});
    };
    add_side(meeting.first, meeting.second);
    add_side(meeting.second, meeting.first);
  }
  return rounds;
}

}  // namespace tiaojia::arena
