#pragma once

#include <optional>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// For each stored player, the index of the matching candidate. The most reliable test comes first:
/// the same id, then name and fingerprint, then the predecessor's id, then name and settings. Last,
/// match by name if the name is unique among the unmatched players of both lists.
std::vector<std::optional<std::size_t>> match_players(const std::vector<PlayerRecord>& stored,
                                                      const std::vector<Candidate>& candidates);

/// Matches an event's players. A withdrawn player matches only if `with_withdrawn` is set. Even
/// then, a replaced player does not match if its successor has the same name.
std::vector<std::optional<std::size_t>> match_players(const EventSpec& event,
                                                      const std::vector<Candidate>& candidates,
                                                      bool with_withdrawn);

}  // namespace tiaojia::arena
