#pragma once

#include <optional>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// For each stored player, the index of the candidate that it is. The surest sign goes first: the
/// same id, the same name and fingerprint, the id of its predecessor, the same name and settings.
/// The name alone counts only if it is unique in what is left of both lists.
std::vector<std::optional<std::size_t>> match_players(const std::vector<PlayerRecord>& stored,
                                                      const std::vector<Candidate>& candidates);

/// The same for an event's players. One that has been replaced matches only if no successor has its
/// name, and one that has withdrawn only with `with_withdrawn`.
std::vector<std::optional<std::size_t>> match_players(const EventSpec& event,
                                                      const std::vector<Candidate>& candidates,
                                                      bool with_withdrawn);

}  // namespace tiaojia::arena
