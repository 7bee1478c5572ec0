#include "arena/event/known_players.hpp"

#include <algorithm>
#include <map>

#include "arena/players/identity.hpp"

namespace tiaojia::arena {
namespace {

/// The newest row that matches in every event that used it; 0 if there is none.
RowId newest_that_fits(const std::map<RowId, bool>& fits) {
  const auto found = std::find_if(fits.rbegin(), fits.rend(), [](auto row) { return row.second; });
  return found == fits.rend() ? 0 : found->first;
}

}  // namespace

const std::vector<EventRecord>& KnownPlayers::events() {
  if (!events_) events_ = store_.events();
  return *events_;
}

RowId KnownPlayers::id_of(const Participant& player, const EventSpec& event) {
  const PlayerRecord wanted = player_record(player);
  std::map<RowId, bool> fits;
  for (const auto& [id, row] : players_) {
    if (row.name != wanted.name || std::ranges::count(event.players, id, &Participant::id) > 0)
      continue;
    if (row.fingerprint == wanted.fingerprint) return id;
    // A row without a command is an imported player.
    if (row.limits == wanted.limits && row.version == wanted.version && !row.command.empty())
      fits[id] = true;
  }
  if (fits.empty()) return 0;
  std::map<RowId, bool> compared;
  for (const EventRecord& earlier : events()) {
    const bool same_variants = std::ranges::is_permutation(
        earlier.variants, event.variants, {}, &VariantRecord::name, &VariantRecord::name);
    for (const Participant& other : earlier.players) {
      if (earlier.is_imported() || !fits.contains(other.id)) continue;
      compared[other.id] = fits[other.id] =
          fits[other.id] && is_same_player(other, player, same_variants);
    }
  }
  return newest_that_fits(compared);
}

VariantRecord KnownPlayers::variant_of(const Participant& referee) {
  const Participant now = without_limits(referee);
  VariantRecord fresh{.name = now.engine.name, .fingerprint = PlayerIdentity(now).fingerprint()};
  for (const auto& [id, row] : store_.variants()) {
    if (row.name == fresh.name && row.fingerprint == fresh.fingerprint) return row;
  }
  std::map<RowId, bool> fits;
  for (const EventRecord& earlier : events()) {
    for (const EventVariant& variant : earlier.variants) {
      if (!variant.referee || variant.name != fresh.name) continue;
      bool& all_fit = fits.try_emplace(variant.id, true).first->second;
      all_fit = all_fit && is_same_player(without_limits(*variant.referee), now, true);
    }
  }
  const RowId id = newest_that_fits(fits);
  return id == 0 ? fresh : store_.variant(id);
}

Participant without_limits(Participant referee) {
  referee.engine.limits = {};
  return referee;
}

}  // namespace tiaojia::arena
