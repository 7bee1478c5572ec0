#include "arena/tournament/candidates.hpp"

#include <fmt/format.h>

#include <set>

#include "arena/base/unicode.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/store/store.hpp"
#include "arena/tournament/contest.hpp"
#include "arena/tournament/lineup.hpp"
#include "arena/tournament/tuning.hpp"

namespace tiaojia::arena {
namespace {

/// Bots that were confined once are never run open by an oversight.
void keep_confinement(const EventRecord& event, RunSettings& settings) {
  if (event.settings.empty()) return;
  const SessionSettings before = stored_session(event);
  settings.session.freeze_idle = settings.session.freeze_idle || before.freeze_idle;
  if (!before.sandbox || std::exchange(settings.session.sandbox, true)) return;
  settings.notes.push_back(
      fmt::format("-sandbox is on, as in the event '{}'", printable(event.name)));
}

/// Without a flag for the variant, all that is not given is as in the earlier event.
void plan_games(RunSettings& settings, Store* store, const std::optional<EventRecord>& earlier,
                const HostMaker& make_host, EventPlan& plan) {
  if (!earlier || !settings.variants.empty() || !settings.variant_files.empty() ||
      !settings.referees.empty()) {
    plan.variants = plan_variants(settings, make_host);
    return;
  }
  EventPlan before = decode_plan(*store, *earlier, make_host);
  plan.variants = std::move(before.variants);
  if (!settings.play.adjudication.any()) settings.play.adjudication = before.play.adjudication;
  if (settings.play.openings == OpeningSettings()) {
    settings.play.openings = before.play.openings;
  } else {
    read_books(plan.variants, settings);
  }
}

std::vector<Candidate> finalists_of(Store& store, const EventRecord& event, RunSettings& settings,
                                    const std::vector<EngineSettings>& given) {
  const std::vector<PointsRow> table = points_table(store, event);
  const std::size_t count = settings.finalists;
  const std::string name = printable(event.name);
  if (count > table.size())
    throw std::runtime_error(
        fmt::format("-top {}: '{}' has only {} players", count, name, table.size()));
  if (store.count_games(event.id) < event.planned_games)
    settings.notes.push_back(fmt::format("-from: '{}' is not finished", name));
  if (count < table.size() && table[count].rank == table[count - 1].rank) {
    settings.notes.push_back(printable(
        fmt::format("-top: {} and {} are tied, and the one that was seeded higher goes on",
                    table[count - 1].name, table[count].name)));
  }
  const EventPlan plan = stored_outline(event);
  std::vector<Candidate> finalists;
  for (const PointsRow& row : std::span(table).first(count)) {
    const Entrant& stored = plan.players[row.player];
    if (!given.empty()) {
      const auto same = std::ranges::find(given, stored.engine.name, &EngineSettings::name);
      if (same == given.end())
        throw UsageError(printable(stored.engine.name) +
                         " is a finalist, and not among the engines given");
      finalists.push_back({*same});
      continue;
    }
    Entrant expected = stored;
    for (const Directive& keys : settings.each)
      apply_engine_keys(expected.engine, keys, settings.notes);
    if (expected.engine.command_line() != stored.engine.command_line())
      throw UsageError("-each cannot change the commands of -top");
    const bool is_same = player_record(expected).fingerprint == player_record(stored).fingerprint;
    finalists.push_back({expected.engine, is_same ? event.players[row.player] : 0, expected});
  }
  return finalists;
}

/// Each player with games in the plan's variants, as the newest event that has it stored it.
void add_rated_players(Store& store, const EventPlan& plan, RunSettings& settings,
                       std::vector<Candidate>& candidates) {
  GameFilter filter{.variants = {0}};
  for (const auto& [id, record] : store.variants()) {
    for (const PlannedVariant& variant : plan.variants) {
      if (variant.record.name == record.name && variant.record.fingerprint == record.fingerprint)
        filter.variants.push_back(id);
    }
  }
  std::set<RowId> rated;
  store.scan_games(filter, [&](const GameSummary& game) {
    if (game.p1 != game.p2) rated.insert({game.p1, game.p2});
  });
  std::vector<EventRecord> events = store.events();
  std::ranges::reverse(events);
  for (const EventRecord& event : events) {
    if (event.settings.empty()) continue;
    const EventPlan stored = stored_outline(event);
    for (std::size_t place = 0; place < event.players.size(); ++place) {
      if (rated.erase(event.players[place]) == 0) continue;
      keep_confinement(event, settings);
      candidates.push_back(
          {stored.players[place].engine, event.players[place], stored.players[place]});
    }
  }
  const auto players = store.players();
  for (const RowId id : rated) {
    settings.notes.push_back(
        fmt::format("left out {}: its games were imported, so its command is not known",
                    printable(players.at(id).label)));
  }
}

/// Those without a rating keep their order, after the others.
void seed_by_rating(Store* store, std::vector<Candidate>& candidates) {
  if (store == nullptr) throw std::runtime_error("-seeding rating: there is no database yet");
  std::map<std::string, int> ranks;
  std::map<std::string, int> ranks_by_label;
  for (const RatedPlayer& player :
       rate(results_from_store(*store), {.each_variant = false}).overall.players) {
    ranks_by_label[player.name] = player.rank;
  }
  const auto players = store->players();
  // Of several with one name, the newest.
  for (const auto& [id, player] : players) {
    if (ranks_by_label.contains(player.label)) ranks[player.name] = ranks_by_label[player.label];
  }
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& candidate) {
    const auto rank = ranks.find(candidate.engine.name);
    return rank == ranks.end() ? std::numeric_limits<int>::max() : rank->second;
  });
}

void drop_withdrawn(const EventRecord& event, std::vector<Candidate>& candidates, Words& notes) {
  if (event.withdrawn.empty() || event.settings.empty()) return;
  const EventPlan plan = stored_outline(event);
  std::erase_if(candidates, [&](const Candidate& candidate) {
    bool withdrawn = false;
    for (std::size_t place = 0; place < event.players.size(); ++place) {
      if (plan.players[place].engine.name != candidate.engine.name) continue;
      withdrawn = event.has_withdrawn(event.players[place]);
      if (!withdrawn) return false;
    }
    if (withdrawn)
      notes.push_back(
          fmt::format("left out {}: it has been withdrawn", printable(candidate.engine.name)));
    return withdrawn;
  });
}

}  // namespace

std::vector<Candidate> gather_candidates(RunSettings& settings,
                                         const std::filesystem::path& database,
                                         const HostMaker& make_host, EventPlan& plan) {
  const bool placing = settings.play.format.kind == Format::Kind::placing;
  const bool follows = !settings.earlier_event.empty();
  if (settings.finalists > 0 && !follows) throw UsageError("-top needs -from");
  // This connection ends before any player's files are read, which might drop its locks.
  std::unique_ptr<Store> store;
  if (placing || follows) Store(database, Store::Mode::existing).events();
  if (exists(database)) store = std::make_unique<Store>(database, Store::Mode::create);
  const auto stored = store ? store->event_named(settings.event) : std::nullopt;
  std::optional<EventRecord> earlier;
  if (follows) earlier = store->require_event(settings.earlier_event);
  for (const EventRecord& event : placing ? store->events() : std::vector<EventRecord>()) {
    if (!event.settings.empty() && (!stored || event.id <= stored->id)) earlier = event;
  }
  for (const auto& event : {stored, earlier}) {
    if (event) keep_confinement(*event, settings);
  }

  std::vector<EngineSettings> players = players_of(settings);
  if (placing && players.size() != 1) throw UsageError("place takes one -engine");
  std::vector<Candidate> candidates;
  if (settings.finalists > 0) {
    candidates = finalists_of(*store, *earlier, settings, players);
  } else {
    for (const EngineSettings& player : players)
      candidates.push_back({.engine = player, .is_needed = placing});
  }
  for (const auto& referee : referees_of(settings))
    refuse_outputs_in(referee, settings.session, database);
  plan_games(settings, store.get(), earlier, make_host, plan);
  settings.is_refereed = plan.variants.front().referee.has_value();
  if (placing) {
    settings.session.skip_broken = true;
    add_rated_players(*store, plan, settings, candidates);
    if (candidates.size() == 1)
      throw std::runtime_error(database.string() +
                               " has no rated player of this variant that could play");
  }
  players.clear();
  for (const Candidate& candidate : candidates) players.push_back(candidate.engine);
  settle(settings, players);
  if (settings.play.format.is_tuning())
    prepare_tuning(candidates[0].engine, settings.play.tuned, make_host);
  plan.play = settings.play;
  for (int seed = 0; plan.play.format.is_gauntlet() && seed < plan.play.format.seeds; ++seed) {
    candidates[seed].is_needed = !stored;
  }
  if (settings.seed_by_rating) seed_by_rating(store.get(), candidates);
  if (stored) drop_withdrawn(*stored, candidates, settings.notes);
  return candidates;
}

EngineSettings resubmitted(EngineSettings engine, const std::vector<Directive>& keys,
                           Words& notes) {
  EngineSettings given;
  for (const Directive& directive : keys) apply_engine_keys(given, directive, notes);
  if (!given.command.empty() || !given.arguments.empty()) {
    engine.arguments.clear();
    engine.files.clear();
    engine.folder.clear();
    engine.base = std::filesystem::current_path();
  }
  for (const Directive& directive : keys) apply_engine_keys(engine, directive, notes);
  return engine;
}

}  // namespace tiaojia::arena
