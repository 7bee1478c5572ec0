#include "arena/tournament/candidates.hpp"

#include <fmt/format.h>

#include <set>

#include "arena/base/unicode.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/flags.hpp"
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

/// The earlier event's openings and adjudication, under the keys that are given now.
PlaySettings inherited_play(const PlaySettings& before, const RunSettings& settings) {
  std::vector<Directive> given = settings.applied;
  std::erase_if(given, [](const Directive& directive) {
    const auto inherited = {"openings", "resign", "draw", "maxmoves", "tables"};
    return std::ranges::count(inherited, lower_case(directive.flag)) == 0;
  });
  RunSettings merged{.play = before};
  apply_directives(merged, given);
  PlaySettings play = settings.play;
  play.openings = merged.play.openings;
  play.tables = merged.play.tables;
  play.adjudication = merged.play.adjudication;
  if (play.adjudication.max_moves == 0)
    play.adjudication.material_wins = settings.play.adjudication.material_wins;
  return play;
}

/// For each of an event's players, which of the engines it is, if any. A name tells only where
/// just one of each has it.
std::vector<std::optional<std::size_t>> engines_of_players(
    const std::vector<Entrant>& players, const std::vector<EngineSettings>& engines) {
  std::map<std::string, std::vector<std::size_t>> places;
  std::map<std::string, std::vector<std::size_t>> given;
  for (std::size_t place = 0; place < players.size(); ++place) {
    auto& namesakes = places[players[place].engine.name];
    std::erase_if(namesakes, [&](std::size_t earlier) { return players[earlier].replaced; });
    namesakes.push_back(place);
  }
  for (std::size_t i = 0; i < engines.size(); ++i) given[engines[i].name].push_back(i);
  const auto traits = [](const EngineSettings& engine) {
    return std::tuple(engine.command_line(), engine.options, engine.search_limits_text());
  };
  std::vector<std::optional<std::size_t>> found(players.size());
  for (auto& [name, namesakes] : places) {
    std::vector<std::size_t>& left = given[name];
    std::erase_if(namesakes, [&](std::size_t place) {
      const auto same = std::ranges::find(left, traits(players[place].engine),
                                          [&](std::size_t i) { return traits(engines[i]); });
      if (same == left.end()) return false;
      found[place] = *same;
      left.erase(same);
      return true;
    });
    if (namesakes.size() == 1 && left.size() == 1) found[namesakes[0]] = left[0];
  }
  return found;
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
  const OpeningSettings own = settings.play.openings;
  settings.play = inherited_play(before.play, settings);
  if (settings.play.tables.any() && settings.session.table_folder.empty())
    settings.session.table_folder = stored_session(*earlier).table_folder;
  if (own.book.empty() && !own.plies) return;
  settings.play.openings = own;
  read_books(plan.variants, settings);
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
  const auto engines = engines_of_players(plan.players, given);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (std::ranges::count(engines, std::optional(i)) > 0) continue;
    settings.notes.push_back(
        fmt::format("left out {}: it did not play in '{}'", printable(given[i].name), name));
  }
  std::vector<Candidate> finalists;
  for (const PointsRow& row : std::span(table).first(count)) {
    const Entrant& stored = plan.players[row.player];
    const RowId id = event.players[row.player];
    if (!given.empty()) {
      if (!engines[row.player])
        throw UsageError(printable(row.name) + " is a finalist, and not among the engines given");
      finalists.push_back({.engine = given[*engines[row.player]], .forerunner = id});
      continue;
    }
    Entrant expected = stored;
    for (const Directive& keys : settings.each)
      apply_engine_keys(expected.engine, keys, settings.notes);
    if (expected.engine.command_line() != stored.engine.command_line())
      throw UsageError("-each cannot change the commands of -top");
    const bool is_same = player_record(expected).fingerprint == player_record(stored).fingerprint;
    finalists.push_back({expected.engine, is_same ? id : 0, id, expected});
  }
  return finalists;
}

/// Each player with games in the plan's variants, as the newest event that has it stored it. A
/// newcomer whose placing goes on is one of them already.
void add_rated_players(Store& store, const EventPlan& plan, RowId newcomer, RunSettings& settings,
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
  rated.erase(newcomer);
  std::vector<EventRecord> events = store.events();
  std::ranges::reverse(events);
  for (const EventRecord& event : events) {
    if (event.settings.empty()) continue;
    const EventPlan stored = stored_outline(event);
    for (std::size_t place = 0; place < event.players.size(); ++place) {
      if (rated.erase(event.players[place]) == 0) continue;
      keep_confinement(event, settings);
      candidates.push_back({.engine = stored.players[place].engine,
                            .id = event.players[place],
                            .expected = stored.players[place]});
    }
  }
  const auto players = store.players();
  for (const RowId id : rated) {
    settings.notes.push_back(
        fmt::format("left out {}: its games were imported, so its command is not known",
                    printable(players.at(id).label)));
  }
}

void drop_withdrawn(const EventRecord& event, const std::vector<EngineSettings>& engines,
                    std::vector<Candidate>& candidates, Words& notes) {
  if (event.withdrawn.empty() || event.settings.empty()) return;
  const auto found = engines_of_players(stored_outline(event).players, engines);
  std::set<std::size_t, std::greater<>> gone;
  for (std::size_t place = 0; place < found.size(); ++place) {
    if (!found[place] || !event.has_withdrawn(event.players[place])) continue;
    gone.insert(*found[place]);
    notes.push_back(
        fmt::format("left out {}: it has been withdrawn", printable(engines[*found[place]].name)));
  }
  for (const std::size_t i : gone) candidates.erase(candidates.begin() + i);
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
    add_rated_players(*store, plan, stored && !stored->players.empty() ? stored->players[0] : 0,
                      settings, candidates);
    if (candidates.size() == 1)
      throw std::runtime_error(database.string() +
                               " has no rated player of this variant that could play");
  }
  players.clear();
  for (const Candidate& candidate : candidates) players.push_back(candidate.engine);
  settle(settings, players);
  if (settings.play.format.is_tuning())
    prepare_tuning(candidates[0].engine, settings.play.tuned, make_host, settings.notes);
  plan.play = settings.play;
  for (int seed = 0; plan.play.format.is_gauntlet() && seed < plan.play.format.seeds; ++seed) {
    candidates[seed].is_needed = !stored;
  }
  if (settings.seed_by_rating && !store)
    throw std::runtime_error("-seeding rating: there is no database yet");
  if (stored) drop_withdrawn(*stored, players, candidates, settings.notes);
  return candidates;
}

}  // namespace tiaojia::arena
