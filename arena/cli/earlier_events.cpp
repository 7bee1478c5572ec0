#include "arena/cli/earlier_events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/open_event.hpp"
#include "arena/event/progress.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/players/identity.hpp"
#include "arena/players/matcher.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/flags.hpp"

namespace tiaojia::arena {
namespace {

/// Copies the earlier event's variants, openings and adjudication. Keys given now override them.
void inherit_play(EventRequest& request, const RunSettings& settings, const EventRecord& earlier) {
  std::vector<Directive> given = settings.applied;
  std::erase_if(given, [](const Directive& directive) {
    const auto inherited = {"openings", "resign", "draw", "maxmoves", "tables"};
    return std::ranges::count(inherited, lower_case(directive.flag)) == 0;
  });
  RunSettings merged{.play = earlier};
  apply_directives(merged, given);
  EventSpec& spec = request.spec;
  if (merged.play.adjudication.max_moves == 0)
    merged.play.adjudication.material_wins = spec.adjudication.material_wins;
  spec.adjudication = merged.play.adjudication;
  spec.tables = merged.play.tables;
  if (spec.tables.any() && spec.session.table_folder.empty())
    spec.session.table_folder = earlier.session.table_folder;
  spec.variants = earlier.variants;
  if (!request.chose_openings) spec.openings = merged.play.openings;
  // The built-in books may have grown since that event, so read them again.
  if (std::exchange(request.chose_openings, true) ||
      spec.openings.book == OpeningSettings::builtin) {
    for (EventVariant& variant : spec.variants) variant.book = {};
  } else {
    request.books[""] = "";
  }
}

std::vector<Candidate> finalists_of(Store& store, const EventRecord& event, RunSettings& settings,
                                    const std::vector<Candidate>& given) {
  const std::vector<PointsRow> table = points_table(store, event);
  const std::size_t count = settings.finalists;
  const std::string name = printable(event.name);
  if (count > table.size())
    throw std::runtime_error(
        fmt::format("-top {}: '{}' has only {} players", count, name, table.size()));
  if (status_of(store, event).state != EventState::finished && !store.event_named(settings.event))
    throw std::runtime_error(fmt::format(
        "-top: '{}' is not finished, so its best players are not known. Resume it, or withdraw "
        "the players who cannot finish",
        name));
  if (count < table.size() && table[count].rank == table[count - 1].rank) {
    settings.notes.push_back(
        printable(fmt::format("-top: {} and {} are tied, and the higher seed qualifies",
                              table[count - 1].name, table[count].name)));
  }
  const auto matches = match_players(event, given, true);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (std::ranges::count(matches, std::optional(i)) == 0)
      settings.notes.push_back(fmt::format("left out {}: it did not play in '{}'",
                                           printable(given[i].engine.name), name));
  }
  std::vector<Candidate> finalists;
  for (const PointsRow& row : std::span(table).first(count)) {
    const Participant& stored = event.players[row.player];
    require(given.empty() || matches[row.player],
            printable(row.name) + " is a finalist, but is not among the engines given");
    Candidate& finalist =
        finalists.emplace_back(given.empty() ? Candidate{stored} : given[*matches[row.player]]);
    finalist.predecessor = stored.id;
    if (!given.empty()) continue;
    for (const Directive& keys : settings.each)
      apply_engine_keys(finalist.engine, keys, settings.notes);
    require(finalist.engine.command_line() == stored.engine.command_line(),
            "-each cannot change the commands of the players that -top selects; give them with "
            "-engine");
    if (PlayerIdentity(finalist).fingerprint() != PlayerIdentity(stored).fingerprint())
      finalist.id = 0;
  }
  return finalists;
}

bool has_same_variants(const EventSpec& one, const EventSpec& other) {
  return std::ranges::is_permutation(one.variants, other.variants, {}, &VariantRecord::name,
                                     &VariantRecord::name);
}

/// Groups the events by their variants, openings and adjudication. Picks the group with the most
/// players, or on a tie the most games, and returns its newest event.
std::optional<EventRecord> typical_event(Store& store, const EventRequest& request,
                                         bool any_variant) {
  struct Share {
    std::set<RowId> players;
    std::int64_t games = 0;
    EventRecord newest;
  };
  std::map<std::string, Share> shares;
  for (const EventRecord& event : store.events()) {
    if (event.is_imported() || !(any_variant || has_same_variants(event, request.spec))) continue;
    std::string rules = event.openings.book.string();
    for (const EventVariant& variant : event.variants) rules += ' ' + variant.label;
    for (const auto& [flag, words] :
         flag_words({.adjudication = event.adjudication, .tables = event.tables}))
      rules += flag + quoted_words(words);
    Share& share = shares[rules];
    const std::int64_t before = share.games;
    store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
      if (game.p1 == game.p2) return;
      share.players.insert({game.p1, game.p2});
      ++share.games;
    });
    if (share.games > before) share.newest = event;
  }
  const auto largest = std::ranges::max_element(shares, {}, [](const auto& entry) {
    return std::pair(entry.second.players.size(), entry.second.games);
  });
  if (largest == shares.end() || largest->second.games == 0) return std::nullopt;
  return largest->second.newest;
}

/// Adds each player of the rating list as an opponent, with its settings from its newest event.
void add_rated_players(Store& store, EventRequest& request, RowId newcomer) {
  EventSpec list;
  for (const auto& [id, record] : store.variants()) {
    for (const EventVariant& variant : request.spec.variants) {
      // A referee's fingerprint is not known before it has been started.
      if (variant.name == record.name &&
          (variant.fingerprint == record.fingerprint || variant.fingerprint.empty()))
        list.variants.push_back({record});
    }
  }
  if (list.variants.empty()) return;
  for (const auto& [id, record] : store.players()) list.players.push_back({id, record.label});
  const RatedField field = rated_field(store, list);
  std::map<RowId, std::string> linked;
  for (std::size_t i = 0; i < list.players.size(); ++i) {
    const Participant& player = list.players[i];
    if (!field.indexes[i] || player.id == newcomer) continue;
    if (field.is_linked(i)) {
      linked[player.id] = player.label;
    } else {
      request.notes.push_back(fmt::format(
          "left out {}: no games link it to the list's largest group", printable(player.label)));
    }
  }
  std::vector<EventRecord> events = store.events();
  std::ranges::reverse(events);
  for (const EventRecord& event : events) {
    for (const Participant& player : event.players) {
      if (event.is_imported() || linked.erase(player.id) == 0) continue;
      keep_confinement(event, request);
      request.candidates.push_back({player});
    }
  }
  for (const auto& [id, label] : linked)
    request.notes.push_back(fmt::format(
        "left out {}: its games were imported, so its command is not known", printable(label)));
}

void prepare_placing(Store& store, EventRequest& request, RunSettings& settings) {
  require(request.candidates.size() == 1, "place takes one -engine");
  const auto stored = store.event_named(request.name);
  const auto model = stored ? stored : typical_event(store, request, !settings.names_variants());
  if (model && !model->is_imported() && settings.referees.empty() &&
      settings.variant_files.empty() &&
      (!settings.names_variants() || has_same_variants(*model, request.spec))) {
    inherit_play(request, settings, *model);
    if (!stored)
      request.notes.push_back(
          fmt::format("the settings that are not given are those of '{}'", printable(model->name)));
  }
  add_rated_players(store, request, stored && !stored->players.empty() ? stored->players[0].id : 0);
  if (request.candidates.size() == 1)
    throw std::runtime_error(
        store.path().string() +
        " has no rated player of this variant that could play; build a rating list with run first");
}

}  // namespace

void take_from_earlier_events(EventRequest& request, RunSettings& settings,
                              const std::filesystem::path& database) {
  require(settings.finalists == 0 || !settings.earlier_event.empty(), "-top needs -from");
  const bool needs_opponents = format_of(request.spec).has_spare_opponents;
  if (!needs_opponents && settings.earlier_event.empty()) return;
  Store store(database, Store::Mode::existing);
  if (needs_opponents) return prepare_placing(store, request, settings);

  const EventRecord earlier = store.require_event(settings.earlier_event);
  if (earlier.is_imported())
    throw std::runtime_error(fmt::format("-from: '{}' was imported, so its settings are not known",
                                         printable(earlier.name)));
  keep_confinement(earlier, request);
  if (!settings.names_variants()) inherit_play(request, settings, earlier);
  if (settings.finalists > 0)
    request.candidates = finalists_of(store, earlier, settings, request.candidates);
}

}  // namespace tiaojia::arena
