#include "arena/event/open_event.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/admission.hpp"
#include "arena/event/event_variants.hpp"
#include "arena/event/known_players.hpp"
#include "arena/event/progress.hpp"
#include "arena/event/reconcile.hpp"
#include "arena/event/resubmissions.hpp"
#include "arena/players/identity.hpp"
#include "arena/players/kept_copy.hpp"
#include "arena/players/player_files.hpp"
#include "engine/support/limits.hpp"

namespace tiaojia::arena {
namespace {

/// A larger book is read again from its file.
constexpr std::size_t max_stored_book = 1 << 20;

std::uint64_t fresh_random_number() {
  std::random_device device;
  return std::uint64_t{device()} << 32 | device();
}

void require_played(const EventRecord& event) {
  if (event.is_imported())
    throw std::runtime_error(
        fmt::format("the event '{}' was imported, so it cannot be played", printable(event.name)));
}

/// These checks apply only to a new event, since a stored event keeps its original settings.
void check_new_event(const EventRequest& request) {
  EventSpec spec = request.spec;
  spec.players.assign(request.candidates.begin(), request.candidates.end());
  format_of(spec).rounds(spec, request.rounds);
  require(!spec.adjudication.resign || spec.adjudication.resign->score > 0,
          "-resign needs a score= above 0, or a player would resign in a level position");
}

/// Engines that share a processor get less thinking time than their clocks show.
void check_concurrency(EventRequest& request, const EventRecord* stored) {
  SessionSettings& session = request.spec.session;
  if (stored != nullptr && session.concurrency <= stored->session.concurrency)
    session.force_concurrency = session.force_concurrency || stored->session.force_concurrency;
  int processors = all_cores();
  if (!session.processors.empty())
    processors = std::min<int>(processors, session.processors.size());
  const auto is_timed = [](const Candidate& player) { return player.engine.limits.timed(); };
  require(session.local_slots() <= processors || session.force_concurrency ||
              std::ranges::none_of(request.candidates, is_timed),
          fmt::format("-concurrency {} is more than the {} here, so engines would get less than "
                      "their clocks say. Lower it, limit nodes instead of time, or give "
                      "-force-concurrency",
                      session.concurrency, counted(processors, "processor")));
}

void name_new_event(Store& store, EventRecord& event, const std::string& name) {
  if (store.event_named(name))
    throw std::runtime_error("another arena is already running the event " + printable(name));
  event.created = utc_now();
  std::string dated = event.created.substr(0, 19);
  std::erase(dated, ':');
  std::ranges::replace(dated, 'T', '-');
  event.name = name.empty() ? store.unused_event_name(dated) : name;
  // Shards of one event must get the same uid. Two unsharded runs of the same command must not,
  // since they hold different games.
  const std::string origin =
      event.session.shard ? name + '\n' + schedule_digest(event)
                          : fmt::format("{} {}", fresh_random_number(), fresh_random_number());
  event.uid = digest(origin).substr(0, 32);
  if (const auto renamed = store.event_with_uid(event.uid)) {
    throw std::runtime_error(fmt::format("{} holds this event under the name '{}'; resume that",
                                         store.path().string(), printable(renamed->name)));
  }
}

/// A player may have been renamed to hide its name, so its successor inherits the new label.
void pass_on_label(Store& store, RowId predecessor, RowId successor) {
  const auto players = store.players();
  // The label without its "#2" suffix. A name such as "C# bot" is kept whole.
  const auto stem = [&](const PlayerRecord& player) {
    const std::string start = player.label.substr(0, player.label.rfind('#'));
    const auto has_it = [&](const auto& row) { return row.second.label == start; };
    return start == player.name || std::ranges::any_of(players, has_it) ? start : player.label;
  };
  const PlayerRecord& old = players.at(predecessor);
  if (stem(old) != old.name && stem(players.at(successor)) == old.name)
    store.relabel_player(successor, store.unused_player_label(stem(old)));
}

/// Treats a candidate as the stored player if the user has joined the two versions.
void accept_joined_versions(Store& store, EventRecord& event, const EventRequest& request) {
  const Joins joins = store.joins("player");
  if (joins.links.empty()) return;
  KnownPlayers known(store);
  for (const Candidate& candidate : request.candidates) {
    const RowId id =
        candidate.failure.empty() && candidate.replaces == 0 ? known.id_of(candidate, event) : 0;
    for (Participant& player : event.players) {
      if (!player.withdrawn && player.engine.name == candidate.engine.name &&
          joins(player.id) == joins(id))
        player.take_files_of(candidate);
    }
  }
}

/// The state that resubmissions change. A merge keeps the copy of the event that changed it last.
Words submissions_in(const EventRecord& event) {
  Words state;
  for (const Participant& player : event.players) {
    if (player.replaced || !player.engine.copy.empty())
      state.push_back(player.replaced ? "" : player.engine.copy);
  }
  for (const Rejection& rejection : event.rejections) state.push_back(rejection.reason);
  return state;
}

void save(OpenEvent& open, const EventRequest& request, bool is_edit) {
  Store& store = *open.store;
  EventRecord& event = open.record;
  if (event.id == 0) name_new_event(store, event, request.name);
  KnownPlayers known(store);
  for (Participant& player : event.players) {
    if (const std::string& copy = player.engine.copy;
        !copy.empty() && !player.withdrawn && !store.has_copy(copy))
      store.add_copy(copy, archive_of_copy(copy));
    if (player.id == 0) player.id = known.id_of(player, event);
    for (int copy = 1; player.id == 0; ++copy) {
      const RowId id = store.add_player(player_record(player, copy)).id;
      if (std::ranges::count(event.players, id, &Participant::id) == 0) player.id = id;
    }
    if (player.predecessor != 0) pass_on_label(store, player.predecessor, player.id);
  }
  const auto records = store.players();
  for (Participant& player : event.players) player.label = records.at(player.id).label;
  for (std::size_t i = 0; EventVariant & variant : event.variants) {
    static_cast<VariantRecord&>(variant) = store.add_variant(variant);
    const std::string& lines = open.books[i++];
    const bool has_file =
        !event.openings.book.empty() && event.openings.book != OpeningSettings::builtin;
    if (!lines.empty() && (lines.size() <= max_stored_book || !has_file))
      store.add_book(variant.book.digest, lines);
  }
  const auto scheduler = load_scheduler(store, event);
  for (const Candidate& candidate : request.candidates) {
    if (candidate.replaces == 0) continue;
    const int old = index_of(event, candidate.replaces);
    const auto successor = std::ranges::find_if(event.players, [&](const Participant& player) {
      return !player.replaced && player.seed == event.players[old].seed;
    });
    scheduler->hand_over(old, index_of(event, successor->id));
  }
  note_progress(event, *scheduler);
  store.save_event(event);
  if (is_edit) store.note_edit("event", event.id);
  if (!open.lock) open.lock = std::make_unique<EventLock>(store, event);
}

}  // namespace

void keep_confinement(const EventRecord& earlier, EventRequest& request) {
  if (request.unconfined) return;
  SessionSettings& session = request.spec.session;
  session.freeze_idle = session.freeze_idle || earlier.session.freeze_idle;
  if (earlier.session.sandbox && !std::exchange(session.sandbox, true))
    request.notes.push_back(
        fmt::format("-sandbox is on, as in the event '{}'", printable(earlier.name)));
}

EventRequest request_to_resume(const EventRecord& event) {
  require_played(event);
  EventRequest request{
      .name = event.name, .spec = event, .rounds = event.rounds(), .books = {{"", ""}}};
  request.spec.players.clear();
  request.spec.stages.clear();
  request.spec.rejections.clear();
  request.spec.session.force_concurrency = false;
  // A shard's database resumes that shard. A merged database resumes the whole event.
  if (event.shards.size() == 1) request.spec.session.shard = event.shards[0];
  for (const Participant& player : event.players) {
    if (!player.withdrawn && !player.retired)
      request.candidates.push_back({{.id = player.id, .engine = player.engine}});
  }
  return request;
}

OpenEvent open_event(EventRequest request, const std::filesystem::path& database,
                     VariantCache& cache) {
  OpenEvent open;
  if (exists(database)) open.store = std::make_unique<Store>(database, Store::Mode::create);
  const EventRecord* stored = nullptr;
  if (const auto named = open.store ? open.store->event_named(request.name) : std::nullopt) {
    open.lock = std::make_unique<EventLock>(*open.store, *named);
    // Read under the lock, since until then another arena could extend it.
    stored = &(open.record = open.store->require_event(request.name));
    require_played(*stored);
    keep_confinement(*stored, request);
    if (!request.must_replace && !format_of(*stored).retires_players)
      drop_withdrawn(*stored, request);
    refuse_late_resubmissions(*open.store, *stored, request);
  } else {
    check_new_event(request);
    // Short enough to type, and to be exact as a JSON number.
    if (!request.seed) request.seed = fresh_random_number() >> 32;
  }
  check_concurrency(request, stored);
  if (request.seed_by_rating && !open.store)
    throw std::runtime_error("-seeding rating: there is no database yet");
  for (const EventVariant& variant : request.spec.variants) {
    if (variant.referee) refuse_outputs_in(variant.referee->engine, request.spec.session, database);
  }
  open.books = prepare_variants(request, stored, open.store.get(), cache);
  unpack_copies(request, open.store.get());
  try_candidates(request, open.books, stored, cache, database);
  if (stored != nullptr) accept_joined_versions(*open.store, open.record, request);
  if (request.seed_by_rating) seed_by_rating(*open.store, request);
  try {
    const Words before = submissions_in(open.record);
    reconcile(open.record, request, database.string());
    if (!open.store) open.store = std::make_unique<Store>(database, Store::Mode::create);
    open.store->transaction(
        [&] { save(open, request, stored != nullptr && before != submissions_in(open.record)); });
  } catch (const RefusedChange& refusal) {
    throw std::runtime_error(fmt::format("cannot go on with the event '{}': {}",
                                         printable(request.name), refusal.what()));
  }
  open.notes = std::move(request.notes);
  return open;
}

}  // namespace tiaojia::arena
