#include "arena/tournament/contest.hpp"

#include "arena/standings/results.hpp"
#include "arena/store/store.hpp"
#include "arena/tournament/placing.hpp"

namespace tiaojia::arena {
namespace {

/// The rating list of an event's variants, and where the event's players stand in it.
struct ListOfEvent {
  ratings::RatingList list;
  std::vector<std::optional<ratings::Index>> indexes{};  ///< By place in the event.

  /// Ratings of different groups cannot be compared, and the first is the largest.
  bool can_oppose(std::size_t place) const {
    return indexes[place] && list.players()[*indexes[place]].group == 0;
  }
};

ListOfEvent list_of(Store& store, const EventRecord& event) {
  const auto variants = store.variants();
  GameChoice choice;
  for (const RowId id : event.variants) choice.variants.push_back(variants.at(id).label);
  const Results results = results_from_store(store, choice);
  ListOfEvent rated{
      ratings::RatingList(results.games, results.players.size(), results.variants.size())};
  const auto players = store.players();
  for (const RowId id : event.players) {
    const auto found = std::ranges::find(results.players, players.at(id).label);
    rated.indexes.emplace_back();
    if (found != results.players.end()) rated.indexes.back() = found - results.players.begin();
  }
  return rated;
}

}  // namespace

std::vector<bool> withdrawn_places(const EventRecord& event) {
  std::vector<bool> places;
  places.reserve(event.players.size());
  for (const RowId player : event.players) places.push_back(event.has_withdrawn(player));
  return places;
}

Draw draw_of(Store& store, const EventRecord& event, const EventPlan& plan) {
  Draw draw(plan.play.format, static_cast<int>(event.variants.size()), plan.stages.back().rounds,
            withdrawn_places(event), plan.seeds(), plan.meetings);
  // A running arena may have drawn and played more since the plan was read.
  const auto pairs = draw.pairs();
  store.scan_games({.events = {event.id}, .with_withdrawn = true}, [&](const GameSummary& game) {
    if (game.pair <= pairs) draw.add_result(game.number, game.result);
  });
  return draw;
}

Draw::Chooser placing_chooser(Store& store, const EventRecord& event, const Format& format,
                              std::vector<bool> unavailable) {
  return [&store, &event, format, unavailable = std::move(unavailable)] {
    std::vector<int> places;
    if (unavailable[0]) return places;
    const ListOfEvent rated = list_of(store, event);
    Placing placing{.newcomer = rated.indexes[0],
                    .games = store.count_games(event.id),
                    .meeting_games = format.games * static_cast<int>(event.variants.size()),
                    .wanted_error = format.wanted_error};
    for (std::size_t place = 1; place < event.players.size(); ++place) {
      if (unavailable[place] || !rated.can_oppose(place)) continue;
      placing.opponents.push_back(*rated.indexes[place]);
      places.push_back(static_cast<int>(place));
    }
    std::vector<int> chosen = placing_opponents(rated.list, placing);
    for (int& opponent : chosen) opponent = places[opponent];
    return chosen;
  };
}

Words unlinked_players(Store& store, const EventRecord& event) {
  const ListOfEvent rated = list_of(store, event);
  const auto players = store.players();
  Words labels;
  for (std::size_t place = 1; place < event.players.size(); ++place) {
    if (!rated.can_oppose(place)) labels.push_back(players.at(event.players[place]).label);
  }
  return labels;
}

std::int64_t planned_games(Store& store, const EventRecord& event, const EventPlan& plan) {
  if (plan.play.format.is_drawn()) return draw_of(store, event, plan).planned_games();
  return plan.open_ended() ? 0 : games_that_count(event, plan);
}

int place_in_event(Store& store, const EventRecord& event, const std::string& label) {
  const auto players = store.players();
  Words labels;
  for (const RowId id : event.players) {
    if (players.at(id).label == label) return static_cast<int>(labels.size());
    labels.push_back(players.at(id).label);
  }
  fail_on_unknown("player of this event", label, labels);
}

std::int64_t games_that_count(const EventRecord& event, const EventPlan& plan, const Shard& shard) {
  const Format& format = plan.play.format;
  const int variants = static_cast<int>(event.variants.size());
  const Schedule schedule(format, variants, plan.stages);
  if (event.withdrawn.empty()) return schedule.games_in(shard);
  const std::vector<bool> gone = withdrawn_places(event);
  if (shard.count == 1) {
    Format rest = format;
    rest.seeds = static_cast<int>(std::count(gone.begin(), gone.begin() + format.seeds, false));
    return Schedule(
               rest, variants,
               {{static_cast<int>(std::ranges::count(gone, false)), plan.stages.back().rounds}})
        .games();
  }
  std::int64_t games = 0;
  for (std::int64_t pair = shard.index; pair <= schedule.pairs(); pair += shard.count) {
    const std::vector<Fixture> fixtures = schedule.games_of_pair(pair);
    if (!gone[fixtures[0].p1] && !gone[fixtures[0].p2]) games += std::ssize(fixtures);
  }
  return games;
}

std::vector<PointsRow> points_table(Store& store, const EventRecord& event) {
  const auto records = store.players();
  std::vector<PointsRow> rows;
  std::map<RowId, int> places;
  for (int place = 0; place < std::ssize(event.players); ++place) {
    if (event.has_withdrawn(event.players[place])) continue;
    places[event.players[place]] = place;
    rows.push_back({place, records.at(event.players[place]).label});
  }
  std::map<std::pair<int, int>, Tally> tallies;
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    if (game.p1 == game.p2 || !places.contains(game.p1) || !places.contains(game.p2)) return;
    const int half_points = static_cast<int>(game.result);
    const int p1 = places[game.p1];
    const int p2 = places[game.p2];
    tallies[std::minmax(p1, p2)].add(p1 < p2 ? half_points : 2 - half_points);
  });
  std::vector<Encounter> encounters;
  encounters.reserve(tallies.size());
  for (const auto& [pair, tally] : tallies) encounters.push_back({pair.first, pair.second, tally});
  if (is_drawn(event) || (!event.withdrawn.empty() && !event.settings.empty())) {
    const EventPlan plan = stored_outline(event);
    const std::vector<int> seeds = plan.seeds();
    std::ranges::sort(rows, {}, [&](const PointsRow& row) { return seeds[row.player]; });
    if (plan.play.format.is_drawn()) draw_of(store, event, plan).describe(rows);
  }
  return ranked_by_points(std::move(rows), encounters);
}

}  // namespace tiaojia::arena
