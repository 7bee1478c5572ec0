#include "arena/players/matcher.hpp"

#include <algorithm>
#include <map>

#include "arena/players/identity.hpp"

namespace tiaojia::arena {

std::vector<std::optional<std::size_t>> match_players(const std::vector<PlayerRecord>& stored,
                                                      const std::vector<Candidate>& candidates) {
  std::vector<PlayerRecord> given;
  given.reserve(candidates.size());
  for (const Candidate& candidate : candidates) given.push_back(player_record(candidate));
  std::vector<std::optional<std::size_t>> found(stored.size());
  std::vector<bool> taken(given.size());

  const auto match_by = [&](bool only_unique, const auto& sign_of) {
    std::map<Words, std::array<std::vector<std::size_t>, 2>> groups;
    for (std::size_t i = 0; i < stored.size(); ++i) {
      if (!found[i]) groups[sign_of(stored[i])][0].push_back(i);
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!taken[i]) groups[sign_of(given[i])][1].push_back(i);
    }
    for (const auto& [sign, group] : groups) {
      if (sign[0].empty() || (only_unique && group[0].size() * group[1].size() != 1)) continue;
      for (std::size_t i = 0; i < std::min(group[0].size(), group[1].size()); ++i) {
        found[group[0][i]] = group[1][i];
        taken[group[1][i]] = true;
      }
    }
  };
  using Player = const PlayerRecord&;
  const auto by_id = [](Player one) { return Words{one.id == 0 ? "" : std::to_string(one.id)}; };
  match_by(false, by_id);
  match_by(false, [](Player one) { return Words{one.name, one.fingerprint}; });
  for (std::size_t i = 0; i < given.size(); ++i) given[i].id = candidates[i].predecessor;
  match_by(false, by_id);
  match_by(false, [](Player one) { return Words{one.name, one.command, one.options, one.limits}; });
  match_by(true, [](Player one) { return Words{one.name}; });
  return found;
}

std::vector<std::optional<std::size_t>> match_players(const EventSpec& event,
                                                      const std::vector<Candidate>& candidates,
                                                      bool with_withdrawn) {
  std::vector<PlayerRecord> stored;
  stored.reserve(event.players.size());
  for (auto player = event.players.begin(); player != event.players.end(); ++player) {
    const auto succeeds_it = [&](const Participant& other) {
      return other.engine.name == player->engine.name && !other.replaced;
    };
    const bool is_out = with_withdrawn
                            ? player->replaced && std::ranges::any_of(event.players, succeeds_it)
                            : player->withdrawn;
    stored.push_back(is_out ? PlayerRecord() : player_record(*player));
  }
  return match_players(stored, candidates);
}

}  // namespace tiaojia::arena
