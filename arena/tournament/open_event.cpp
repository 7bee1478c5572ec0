#include "arena/tournament/open_event.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "arena/audit/game_audit.hpp"
#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/stored_rules.hpp"

namespace tiaojia::arena {
namespace {

/// The players that the user asks for, and how their start went.
struct Candidates {
  std::vector<EngineSettings> players;
  std::vector<Preflight> preflights;
};

std::uint64_t fresh_random_number() {
  std::random_device device;
  return std::uint64_t{device()} << 32 | device();
}

void open_tables(OpenEvent& event) {
  event.tables.resize(event.plan.variants.size());
  if (!event.plan.play.tables.any()) return;
  Words lacking;
  for (std::size_t i = 0; i < event.tables.size(); ++i) {
    const PlannedVariant& variant = event.plan.variants[i];
    const VariantPtr& rules = variant.played.rules();
    auto tables = std::make_unique<Tablebase>(rules, event.session.table_folder);
    const Position first =
        game_from(rules, variant.book.empty() ? "" : variant.book.front()).position();
    if (const std::string lack = lack_of_table(*tables, first); !lack.empty()) {
      lacking.push_back("-tables: " + lack);
    } else {
      event.tables[i] = std::move(tables);
    }
  }
  if (lacking.size() == event.tables.size()) throw std::runtime_error(lacking.front());
  event.notes.insert(event.notes.end(), lacking.begin(), lacking.end());
}

/// Such a file would change with every game, and reading a database drops our locks on it.
void refuse_outputs_in_player(const EngineSettings& player, const SessionSettings& session,
                              const std::filesystem::path& database) {
  for (const auto& output : {database, session.pgn_file, session.log_file}) {
    if (output.empty()) continue;
    Words named = player.arguments;
    named.push_back(player.command);
    for (const auto& [option, value] : player.options) named.push_back(value);
    for (const std::string& word : named) {
      const auto file =
          player.working_folder() / word.substr(word.starts_with('-') ? word.find('=') + 1 : 0);
      if (std::error_code ignored;
          output == database || !exists(file, ignored) || !same_file(file, output))
        continue;
      throw UsageError(fmt::format("{} is a file of {}, and cannot take -pgnout or -log too",
                                   output.string(), printable(player.name)));
    }
    for (auto place = weakly_canonical(absolute(output));; place = place.parent_path()) {
      const auto is_place = [&](const std::filesystem::path& path) {
        std::error_code ignored;
        return equivalent(player.working_folder() / path, place, ignored);
      };
      if (std::ranges::any_of(player.files, is_place)) {
        throw UsageError(fmt::format("the files= of {} hold {}, which this run writes to",
                                     printable(player.name), output.string()));
      }
      if (!place.has_relative_path()) break;
    }
  }
}

Candidates try_candidates(std::vector<EngineSettings> players, OpenEvent& event,
                          const std::filesystem::path& database, const HostMaker& make_host) {
  for (const EngineSettings& player : players)
    refuse_outputs_in_player(player, event.session, database);
  auto preflights = preflight(players, event.plan, event.session.concurrency, make_host);
  Words failures;
  for (std::size_t i = 0; i < players.size(); ++i) {
    const std::string name = printable(players[i].name);
    if (!preflights[i].failure.empty()) {
      failures.push_back(fmt::format("{}: {}", name, preflights[i].failure));
      event.notes.push_back("left out " + failures.back());
    } else {
      for (const std::string& remark : preflights[i].remarks)
        event.notes.push_back(fmt::format("{} {}", name, remark));
    }
  }
  const Format& format = event.plan.play.format;
  const auto is_sound = [](const Preflight& trial) { return trial.failure.empty(); };
  const bool has_opponent = !format.gauntlet || std::any_of(preflights.begin() + format.seeds,
                                                            preflights.end(), is_sound);
  const bool can_go_on = has_opponent && players.size() - failures.size() >= 2;
  if (!failures.empty() && (!event.session.skip_broken || !can_go_on)) {
    throw std::runtime_error(fmt::format("{} cannot play{}:\n  {}",
                                         counted(std::ssize(failures), "player"),
                                         can_go_on      ? " (-skip-broken goes on without)"
                                         : has_opponent ? ""
                                                        : ", so the gauntlet has no opponent",
                                         fmt::join(failures, "\n  ")));
  }
  return {std::move(players), std::move(preflights)};
}

[[noreturn]] void refuse_change(const OpenEvent& event, const std::string& change,
                                std::string_view advice = "Give this run another -event name") {
  throw std::runtime_error(fmt::format("cannot go on with the event '{}': {}. {}",
                                       printable(event.record.name), change, advice));
}

/// Finds the stored players among the candidates, and returns which candidates those were.
std::vector<bool> recognise_players(OpenEvent& event, const Candidates& candidates) {
  std::vector<bool> taken(candidates.players.size());
  const PlaySettings& play = event.plan.play;
  const std::size_t leaders = play.format.gauntlet ? play.format.seeds : play.sprt ? 1 : 0;
  for (Entrant& stored : event.plan.players) {
    const std::string name = printable(stored.engine.name);
    std::size_t i = 0;
    while (i < taken.size() && (taken[i] || candidates.players[i].name != stored.engine.name)) ++i;
    if (i == taken.size()) refuse_change(event, fmt::format("its player {} is missing", name));
    if (event.absent.size() < leaders && i >= leaders) {
      refuse_change(event, fmt::format("{} came first among the players", name));
    }
    taken[i] = true;
    const Preflight& trial = candidates.preflights[i];
    event.absent.push_back(!trial.failure.empty());
    if (event.absent.back()) continue;
    if (const std::string change = change_in(stored, *trial.entrant); !change.empty()) {
      refuse_change(event, fmt::format("{} is now another player, since {}", name, change),
                    "Undo that, or start an event with another name");
    }
    for (const std::string& file : take_over(stored, *trial.entrant)) {
      event.notes.push_back(fmt::format(
          "{} was not there when the event began; if {} reads it, it is another player now",
          printable(file), name));
    }
  }
  return taken;
}

void enter_newcomers(OpenEvent& event, const Candidates& candidates,
                     const std::vector<bool>& known) {
  const Format& format = event.plan.play.format;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const Preflight& trial = candidates.preflights[i];
    if (known[i]) continue;
    if (!trial.failure.empty()) {
      if (!format.gauntlet || std::cmp_greater_equal(i, format.seeds)) continue;
      throw std::runtime_error(fmt::format("the gauntlet's seed {} cannot play: {}",
                                           printable(candidates.players[i].name), trial.failure));
    }
    RowId id = 0;
    for (int copy = 1; id == 0 || std::ranges::count(event.record.players, id) != 0; ++copy) {
      id = event.store->add_player(player_record(*trial.entrant, copy)).id;
    }
    event.record.players.push_back(id);
    event.plan.players.push_back(*trial.entrant);
    event.absent.push_back(false);
  }
}

void set_size(OpenEvent& event, std::optional<std::int64_t> asked_rounds) {
  std::vector<Stage>& stages = event.plan.stages;
  const Stage before = stages.empty() ? Stage{0, 1} : stages.back();
  const Stage after{static_cast<int>(event.plan.players.size()),
                    asked_rounds.value_or(event.plan.play.sprt ? max_rounds : before.rounds)};
  if (after.rounds < before.rounds) {
    refuse_change(event, fmt::format("-rounds was {} and cannot shrink to {}",
                                     before.rounds == max_rounds ? "unlimited"
                                                                 : std::to_string(before.rounds),
                                     after.rounds));
  }
  const bool sharded =
      std::ranges::any_of(event.record.shards, [](Shard s) { return s.count > 1; });
  if (sharded && after.players != before.players) {
    refuse_change(event, "a shard can get more rounds, but no more players");
  }
  if (after != before) stages.push_back(after);
  event.record.planned_games = event.plan.open_ended() ? 0 : event.plan.schedule().games();
}

void describe_new_event(OpenEvent& event, const std::string& name) {
  EventRecord& record = event.record;
  record.created = utc_now();
  std::string dated = record.created.substr(0, 19);
  std::erase(dated, ':');
  std::ranges::replace(dated, 'T', '-');
  record.name = name.empty() ? event.store->unused_event_name(dated) : name;
  record.seed = event.plan.seed;
  // Only shards are parts of one event: two whole runs of one command hold different games.
  const std::string origin =
      event.session.shard ? name + '\n' + plan_digest(event.plan)
                          : fmt::format("{} {}", fresh_random_number(), fresh_random_number());
  record.uid = digest(origin).substr(0, 32);
  if (const auto renamed = event.store->event_with_uid(record.uid)) {
    throw std::runtime_error(fmt::format("{} holds this event under the name '{}'; resume that",
                                         event.store->path().string(), printable(renamed->name)));
  }
  for (const PlannedVariant& variant : event.plan.variants) {
    record.variants.push_back(event.store->add_variant(variant.record).id);
  }
  if (const auto& test = event.plan.play.sprt) {
    record.sprt = SprtRecord{test->elo0, test->elo1, test->alpha, test->beta,
                             std::string(ratings::to_string(test->model))};
  }
}

void save_open_event(OpenEvent& event) {
  EventRecord& record = event.record;
  if (const auto& shard = event.session.shard;
      shard && std::ranges::count(record.shards, *shard) == 0) {
    record.shards.push_back(*shard);
  }
  record.settings = encode_plan(event.plan, event.session);
  event.store->save_event(record);
  if (!event.lock) event.lock = std::make_unique<EventLock>(*event.store, record);
  const auto players = event.store->players();
  const auto variants = event.store->variants();
  for (const RowId id : record.players) event.players.push_back(players.at(id));
  for (const RowId id : record.variants) event.variants.push_back(variants.at(id));
}

}  // namespace

OpenEvent open_event(RunSettings settings, const std::filesystem::path& database,
                     const HostMaker& make_host) {
  std::vector<EngineSettings> players = players_of(settings);
  settle(settings, players);
  for (const auto& referee : referees_of(settings))
    refuse_outputs_in_player(referee, settings.session, database);
  OpenEvent event;
  event.plan.play = settings.play;
  event.plan.variants = plan_variants(settings, make_host);
  event.session = settings.session;
  event.notes = settings.notes;
  open_tables(event);
  const Candidates candidates = try_candidates(std::move(players), event, database, make_host);

  event.store = std::make_unique<Store>(database, Store::Mode::create);
  event.store->transaction([&] {
    const auto stored = event.store->event_named(settings.event);
    // Short enough to type, and to be exact as a JSON number.
    event.plan.seed = settings.seed.value_or(stored ? stored->seed : fresh_random_number() >> 32);
    if (stored) {
      event.record = *stored;
      event.lock = std::make_unique<EventLock>(*event.store, *stored);
      read_lineup(*stored, event.plan.players, event.plan.stages);
      const std::string change = change_in_play(*event.store, *stored, event.plan);
      if (!change.empty()) refuse_change(event, change);
    }
    enter_newcomers(event, candidates, recognise_players(event, candidates));
    set_size(event, settings.rounds);
    if (!stored) describe_new_event(event, settings.event);
    save_open_event(event);
  });
  return event;
}

OpenEvent reopen_event(const std::filesystem::path& database, const std::string& name,
                       const SessionSettings& session, const HostMaker& make_host) {
  // As for a new one, since the lock needs WAL mode, which a dump or a backup may have lost.
  OpenEvent event;
  event.store = std::make_unique<Store>(database, Store::Mode::create);
  event.lock = std::make_unique<EventLock>(*event.store, event.store->require_event(name));
  // Read under the lock, since until then another arena could extend it.
  event.record = event.store->require_event(name);
  event.plan = decode_plan(*event.store, event.record, make_host);
  event.session = session;
  if (session.shard && event.plan.play.sprt) {
    throw UsageError("-shard cannot be used with -sprt, which counts in order");
  }
  open_tables(event);
  std::vector<EngineSettings> players;
  players.reserve(event.plan.players.size());
  for (const Entrant& player : event.plan.players) players.push_back(player.engine);
  recognise_players(event, try_candidates(std::move(players), event, database, make_host));
  save_open_event(event);
  return event;
}

}  // namespace tiaojia::arena
