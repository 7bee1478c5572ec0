#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// Finds the database's row for a player or a referee that has had its trial. A fingerprint alone
/// would miss one that was stored before its reading was watched, or that reads other files in
/// other variants.
class KnownPlayers {
 public:
  explicit KnownPlayers(Store& store) : store_(store) {}

  /// 0 if there is none that the event lacks.
  RowId id_of(const Participant& player, const EventSpec& event);
  /// With the id 0 if it is a new one.
  VariantRecord variant_of(const Participant& referee);

 private:
  const std::vector<EventRecord>& events();

  Store& store_;
  std::map<RowId, PlayerRecord> players_ = store_.players();
  std::optional<std::vector<EventRecord>> events_;
};

/// More patience makes no other game.
Participant without_limits(Participant referee);

}  // namespace tiaojia::arena
