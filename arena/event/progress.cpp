#include "arena/event/progress.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "arena/standings/imported_standings.hpp"
#include "arena/standings/match_count.hpp"
#include "arena/standings/points.hpp"
#include "arena/standings/results.hpp"
#include "arena/store/event_lock.hpp"

namespace tiaojia::arena {
namespace {

/// Counts the stored games, so it also finds a shard that was killed early and then merged.
void find_lacking_shards(Store& store, EventRecord event, EventStatus& status) {
  const int count = status.shard_count;
  std::vector<std::int64_t> stored(count);
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    if (game.pair > 0) ++stored[(game.pair - 1) % count];
  });
  const auto scheduler = load_scheduler(store, event);
  for (int index = 1; index <= count; ++index) {
    if (stored[index - 1] >= scheduler->planned_games({index, count})) continue;
    (stored[index - 1] == 0 ? status.missing_shards : status.unfinished_shards).push_back(index);
  }
}

}  // namespace

std::unique_ptr<Scheduler> load_scheduler(Store& store, EventRecord& event) {
  const History history{.database = store.path(),
                        .rated_field = [&] { return rated_field(store, event); },
                        .book = [&](const BookSpec& book) { return store.book(book.digest); },
                        .player = [&](RowId id) { return store.player(id); },
                        .events = [&] { return store.events(); },
                        .answers = [&](RowId id, auto& visit) { store.read_answers(id, visit); }};
  auto scheduler = format_of(event).scheduler(event, history);
  store.scan_games({.events = {event.id}, .with_withdrawn = true},
                   [&](const GameSummary& game) { scheduler->add_game(game); });
  store.read_answers(event.id, [&](const AnswerRecord& answer) { scheduler->add_answer(answer); });
  return scheduler;
}

bool note_progress(EventRecord& event, const Scheduler& scheduler) {
  const auto before = std::pair(event.planned_games, event.may_grow);
  event.planned_games = scheduler.planned_games({});
  event.may_grow = scheduler.may_grow();
  return before != std::pair(event.planned_games, event.may_grow);
}

RatedField rated_field(Store& store, const EventSpec& event) {
  GameChoice choice;
  for (const EventVariant& variant : event.variants) choice.variants.push_back(variant.label);
  const Results results = results_from_store(store, choice);
  RatedField field{
      ratings::RatingList(results.games, results.players.size(), results.variants.size())};
  // A player may have been renamed since the event was read.
  const auto players = store.players();
  const Joins joins = store.joins("player");
  for (const Participant& player : event.players) {
    const auto found = std::ranges::find(results.players, players.at(joins(player.id)).label);
    field.indexes.emplace_back();
    if (found != results.players.end()) field.indexes.back() = found - results.players.begin();
  }
  return field;
}

Words entrant_names(const EventSpec& event) {
  std::map<std::string, int> uses;
  for (const Participant& player : event.players) uses[player.entrant()] += player.replaced ? 0 : 1;
  Words names;
  for (const Participant& player : event.players)
    names.push_back(uses[player.entrant()] > 1 ? player.label : player.entrant());
  return names;
}

std::vector<PointsRow> points_table(Store& store, EventRecord event) {
  if (event.is_imported() && !games_give_standings(store, event)) return {};
  std::vector<PointsRow> rows;
  std::map<RowId, int> indexes;
  const Words entrants = entrant_names(event);
  for (int index = 0; index < std::ssize(event.players); ++index) {
    const Participant& player = event.players[index];
    if (player.withdrawn) continue;
    indexes[player.id] = index;
    rows.push_back({.player = index,
                    .name = player.engine.copy.empty() ? player.label : entrants[index],
                    .label = player.label,
                    .version = store.player(player.id).version});
  }
  std::map<std::pair<int, int>, Tally> tallies;
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    if (game.p1 == game.p2 || !indexes.contains(game.p1) || !indexes.contains(game.p2)) return;
    const int half_points = static_cast<int>(game.result);
    const int p1 = indexes[game.p1];
    const int p2 = indexes[game.p2];
    tallies[std::minmax(p1, p2)].add(p1 < p2 ? half_points : 2 - half_points);
  });
  std::vector<Encounter> encounters;
  encounters.reserve(tallies.size());
  for (const auto& [pair, tally] : tallies) encounters.push_back({pair.first, pair.second, tally});
  std::ranges::sort(rows, {}, [&](const PointsRow& row) { return event.players[row.player].seed; });
  if (!event.is_imported()) load_scheduler(store, event)->describe(rows);
  return ranked_by_points(std::move(rows), encounters);
}

std::string_view name_of(EventState state) {
  constexpr std::array<std::string_view, 4> names = {"running", "unfinished", "finished",
                                                     "imported"};
  return names[static_cast<int>(state)];
}

EventStatus status_of(Store& store, const EventRecord& event) {
  EventStatus status{.games = store.count_results(event.id)};
  if (event.is_imported()) {
    status.state = EventState::imported;
    return status;
  }
  if (event.sprt) status.verdict = count_match(store, event).verdict;
  const bool has_all_games =
      !event.may_grow && !event.is_open_ended() && status.games >= event.planned_games;
  if (status.verdict.is_final() || has_all_games) {
    status.state = EventState::finished;
  } else if (is_being_played(store, event.id)) {
    status.state = EventState::running;
  }
  for (const Shard& shard : event.shards) {
    if (shard.count > 1) status.shard_count = std::max(status.shard_count, shard.count);
  }
  if (status.shard_count > 0) find_lacking_shards(store, event, status);
  return status;
}

}  // namespace tiaojia::arena
