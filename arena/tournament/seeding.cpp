#include "arena/tournament/seeding.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>

#include "arena/base/unicode.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

/// The very player if it has a rating, or else its forerunner, or else the newest of its name.
const PlayerRecord* rated_as(const Candidate& candidate, const std::map<RowId, PlayerRecord>& rated,
                             Words& notes) {
  if (!candidate.trial.entrant) return nullptr;
  const PlayerRecord own = player_record(*candidate.trial.entrant);
  const PlayerRecord* namesake = nullptr;
  for (const auto& [id, player] : rated) {
    if (player.name != own.name) continue;
    if (player.fingerprint == own.fingerprint) return &player;
    namesake = &player;
  }
  if (rated.contains(candidate.forerunner)) return &rated.at(candidate.forerunner);
  if (namesake != nullptr) {
    notes.push_back(printable(fmt::format("{} has no rating as it is now, and is seeded as {} was",
                                          own.name, namesake->label)));
  }
  return namesake;
}

}  // namespace

void seed_by_rating(Store& store, std::vector<Candidate>& candidates, Words& notes) {
  std::map<std::string, int> ranks;
  for (const RatedPlayer& player :
       rate(results_from_store(store), {.each_variant = false}).overall.players) {
    ranks[player.name] = player.rank;
  }
  std::map<RowId, PlayerRecord> rated = store.players();
  std::erase_if(rated, [&](const auto& row) { return !ranks.contains(row.second.label); });
  std::multimap<int, Candidate> by_rank;
  for (Candidate& candidate : candidates) {
    const PlayerRecord* const record = rated_as(candidate, rated, notes);
    by_rank.emplace(record != nullptr ? ranks.at(record->label) : std::numeric_limits<int>::max(),
                    std::move(candidate));
  }
  candidates.clear();
  for (auto& [rank, candidate] : by_rank) candidates.push_back(std::move(candidate));
}

}  // namespace tiaojia::arena
