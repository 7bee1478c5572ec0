#include "arena/tournament/open_event.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <random>

#include "arena/audit/game_audit.hpp"
#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/settings/submissions.hpp"
#include "arena/tournament/candidates.hpp"
#include "arena/tournament/contest.hpp"
#include "arena/tournament/draw_pairer.hpp"
#include "arena/tournament/lineup.hpp"
#include "arena/tournament/schedule_pairer.hpp"
#include "arena/tournament/seeding.hpp"

namespace tiaojia::arena {
namespace {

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

void set_size(OpenEvent& event, std::optional<std::int64_t> asked_rounds) {
  std::vector<Stage>& stages = event.plan.stages;
  const Stage before = stages.empty() ? Stage{0, 1} : stages.back();
  using enum Format::Kind;
  constexpr std::int64_t most_placing_meetings = 5000;
  constexpr std::int64_t usual_tuning_rounds = 2000;
  const Format::Kind kind = event.plan.play.format.kind;
  const int players = static_cast<int>(event.plan.players.size());
  std::int64_t usual_rounds = before.rounds;
  if (event.plan.play.sprt) usual_rounds = max_rounds;
  if (kind == knockout) usual_rounds = std::bit_width(players - 1U);
  if (kind == placing && stages.empty()) usual_rounds = most_placing_meetings;
  if (kind == tuning && stages.empty()) usual_rounds = usual_tuning_rounds;
  const Stage after{players, asked_rounds.value_or(usual_rounds)};
  if (kind == swiss && after.rounds > players - 1 + players % 2) {
    throw std::runtime_error(
        fmt::format("in {} rounds some of the {} players would meet twice; the most is {}",
                    after.rounds, players, players - 1 + players % 2));
  }
  if (kind == knockout && !stages.empty() && players != before.players)
    refuse_change(event, "a knockout takes no further players");
  if (kind == tuning && !stages.empty() && after != before)
    refuse_change(event, fmt::format("a tuning's steps are made for its {} rounds", before.rounds),
                  "Start another from its values, with another -event name");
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
  if (event.plan.play.format.is_drawn()) {
    Draw draw = draw_of(*event.store, record, event.plan);
    draw.advance(placing_chooser(*event.store, record, event.plan.play.format, event.absent));
    event.plan.meetings = draw.meetings();
    if (event.plan.meetings.empty())
      throw std::runtime_error("no rated player of this variant can play");
    record.planned_games = draw.planned_games();
  } else {
    record.planned_games = planned_games(*event.store, record, event.plan);
  }
  record.settings = encode_plan(event.plan, event.session);
  event.store->save_event(record);
  if (!event.lock) event.lock = std::make_unique<EventLock>(*event.store, record);
  const auto players = event.store->players();
  const auto variants = event.store->variants();
  for (const RowId id : record.players) event.players.push_back(players.at(id));
  for (const RowId id : record.variants) event.variants.push_back(variants.at(id));
}

/// Returns the player's place.
int withdraw_for_resubmission(OpenEvent& event, const std::string& label) {
  const int place = place_in_event(*event.store, event.record, label);
  const PlaySettings& play = event.plan.play;
  const bool leads = play.format.is_gauntlet()
                         ? place < play.format.seeds
                         : play.format.kind == Format::Kind::placing && place == 0;
  if (play.sprt || play.format.is_tuning() || leads)
    refuse_change(event, printable(label) + " plays in every game", "Start a new event");
  if (std::exchange(event.plan.players[place].replaced, true))
    throw std::runtime_error(printable(label) + " has been replaced already");
  const RowId id = event.record.players[place];
  if (!event.record.has_withdrawn(id)) event.record.withdrawn.push_back(id);
  return place;
}

void hand_over_games(OpenEvent& event, int replaced) {
  event.plan.players.back().seed = event.plan.seeds()[replaced];
  if (!event.plan.play.format.is_drawn()) return set_size(event, std::nullopt);
  event.plan.stages.push_back(
      {static_cast<int>(event.plan.players.size()), event.plan.stages.back().rounds});
  Draw draw = draw_of(*event.store, event.record, event.plan);
  if (!draw.hand_over(replaced))
    refuse_change(event, "that player is out, and later rounds have been drawn",
                  "Start a new event");
  event.plan.meetings = draw.meetings();
}

}  // namespace

OpenEvent open_event(RunSettings settings, const std::filesystem::path& database,
                     const HostMaker& make_host) {
  OpenEvent event;
  std::vector<Candidate> candidates = gather_candidates(settings, database, make_host, event.plan);
  event.session = settings.session;
  event.notes = settings.notes;
  open_tables(event);
  try_candidates(candidates, event, database, make_host);

  event.store = std::make_unique<Store>(database, Store::Mode::create);
  if (settings.seed_by_rating) seed_by_rating(*event.store, candidates, event.notes);
  event.store->transaction([&] {
    const auto stored = event.store->event_named(settings.event);
    // Short enough to type, and to be exact as a JSON number.
    event.plan.seed = settings.seed.value_or(stored ? stored->seed : fresh_random_number() >> 32);
    if (stored) {
      event.record = *stored;
      event.lock = std::make_unique<EventLock>(*event.store, *stored);
      const std::string change = change_in_play(*event.store, *stored, event.plan);
      if (!change.empty()) refuse_change(event, change);
      EventPlan outline = stored_outline(*stored);
      event.plan.players = std::move(outline.players);
      event.plan.stages = std::move(outline.stages);
      event.plan.meetings = std::move(outline.meetings);
    }
    enter_candidates(event, candidates, event.plan.play.format.kind == Format::Kind::placing);
    set_size(event, settings.rounds);
    if (!stored) describe_new_event(event, settings.event);
    save_open_event(event);
  });
  if (event.plan.play.format.kind == Format::Kind::placing) {
    for (const std::string& label : unlinked_players(*event.store, event.record)) {
      event.notes.push_back(fmt::format("left out {}: no games link it to the list's largest group",
                                        printable(label)));
    }
  }
  return event;
}

OpenEvent reopen_event(const std::filesystem::path& database, const std::string& name,
                       const SessionSettings& session, const HostMaker& make_host,
                       const std::optional<Resubmission>& resubmission) {
  // As for a new one, since the lock needs WAL mode, which a dump or a backup may have lost.
  OpenEvent event;
  event.store = std::make_unique<Store>(database, Store::Mode::create);
  event.lock = std::make_unique<EventLock>(*event.store, event.store->require_event(name));
  // Read under the lock, since until then another arena could extend it.
  event.record = event.store->require_event(name);
  event.plan = decode_plan(*event.store, event.record, make_host);
  event.session = session;
  const Format& format = event.plan.play.format;
  if (session.shard && (event.plan.play.sprt || format.is_drawn() || format.is_tuning())) {
    throw UsageError(
        "-shard cannot be used with -sprt, a drawn format or a tuning, which go by earlier "
        "results");
  }
  open_tables(event);
  const int replaced = resubmission ? withdraw_for_resubmission(event, resubmission->player) : -1;
  std::vector<Candidate> candidates;
  for (std::size_t place = 0; place < event.plan.players.size(); ++place) {
    const RowId id = event.record.players[place];
    if (!event.record.has_withdrawn(id))
      candidates.push_back({event.plan.players[place].engine, id});
  }
  if (resubmission) {
    candidates.push_back(
        {resubmitted(event.plan.players[replaced].engine, resubmission->keys, event.notes)});
    candidates.back().forerunner = event.record.players[replaced];
    candidates.back().is_needed = true;
  }
  try_candidates(candidates, event, database, make_host);
  if (resubmission &&
      change_in(event.plan.players[replaced], *candidates.back().trial.entrant).empty()) {
    throw std::runtime_error(printable(resubmission->player) +
                             " has not changed, so there is nothing to replace");
  }
  event.store->transaction([&] {
    enter_candidates(event, candidates, resubmission || format.kind == Format::Kind::placing);
    if (resubmission) hand_over_games(event, replaced);
    save_open_event(event);
  });
  return event;
}

std::unique_ptr<Pairer> OpenEvent::pairer() {
  const Format& format = plan.play.format;
  if (format.is_tuning())
    return tuning_pairer(plan.schedule(), tuning.emplace(tuning_of(*store, record, plan)));
  if (!format.is_drawn())
    return std::make_unique<SchedulePairer>(plan.schedule(), format, players.size(), shard());
  Draw::Chooser choose = placing_chooser(*store, record, format, absent);
  draw.emplace(draw_of(*store, record, plan)).advance(choose);
  return std::make_unique<DrawPairer>(*draw, std::move(choose));
}

void OpenEvent::save_new_meetings() {
  if (!draw || (draw->meetings().size() == plan.meetings.size() && !draw->is_over())) return;
  plan.meetings = draw->meetings();
  record.planned_games = draw->planned_games();
  record.settings = encode_plan(plan, session);
  store->save_event(record);
}

}  // namespace tiaojia::arena
