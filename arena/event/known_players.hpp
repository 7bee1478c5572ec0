#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// Finds the database row of a player or referee after its trial. The fingerprint is not enough: an
/// older row may not list the files that the player reads, and those can vary by variant.
class KnownPlayers {
 public:
  explicit KnownPlayers(Store& store) : store_(store) {}

  /// Ignores rows that the event already uses. Returns 0 if no row matches.
  RowId id_of(const Participant& player, const EventSpec& event);
  /// The id is 0 if the variant is new.
  VariantRecord variant_of(const Participant& referee);

 private:
  const std::vector<EventRecord>& events();

  Store& store_;
  std::map<RowId, PlayerRecord> players_ = store_.players();
  std::optional<std::vector<EventRecord>> events_;
};

/// A referee's timeout does not change the rules, so limits are not part of its identity.
Participant without_limits(Participant referee);

}  // namespace tiaojia::arena
