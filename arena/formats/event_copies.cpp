#include "arena/formats/event_copies.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "arena/formats/portable_game.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

/// Two events that share this many distinct games are the same event, whatever their names.
constexpr std::size_t games_beyond_chance = 10;

std::vector<std::uint64_t> sorted_games(const EventContents& event) {
  std::vector<std::uint64_t> games;
  games.reserve(event.games.size());
  for (const auto& [number, game] : event.games) games.push_back(game);
  std::ranges::sort(games);
  return games;
}

std::vector<std::uint64_t> distinct_games(const EventContents& event) {
  std::vector<std::uint64_t> games = sorted_games(event);
  games.erase(std::unique(games.begin(), games.end()), games.end());
  return games;
}

/// Whether games were only added at the end, or results filled in.
bool continues(const EventContents& longer, const EventContents& shorter) {
  const auto same_game = [](const auto& a, const auto& b) { return a.second == b.second; };
  return longer.games.size() >= shorter.games.size() &&
         (std::equal(shorter.games.begin(), shorter.games.end(), longer.games.begin(), same_game) ||
          std::ranges::includes(longer.games, shorter.games));
}

/// `distinct` is the number of distinct games that the two events share.
std::optional<EarlierEvents::Kinship> kinship_of(const EventContents& earlier,
                                                 const EventContents& later, std::size_t distinct) {
  using enum EarlierEvents::Kinship;
  const auto is_earlier_date = [&](const auto& date) { return earlier.dates.contains(date); };
  const bool other_days = !earlier.dates.empty() && !later.dates.empty() &&
                          std::ranges::none_of(later.dates, is_earlier_date);
  const bool same_name = earlier.name == later.name || earlier.name.starts_with(later.name + '#');
  const bool beyond_chance = distinct >= games_beyond_chance;
  if (earlier.games.empty() || other_days) return {};
  if (same_name || later.is_named_after_file || beyond_chance) {
    if (continues(earlier, later)) return part;
    if (continues(later, earlier)) return grown;
  }
  // Games without moves look alike, so ignoring their order would make any two matches seem to be
  // copies.
  const std::size_t size = earlier.games.size();
  const bool may_be_reordered = beyond_chance || (same_name && distinct > 1);
  if (2 * distinct <= size || !may_be_reordered) return {};
  std::vector<std::uint64_t> lost;
  std::ranges::set_difference(sorted_games(earlier), sorted_games(later), std::back_inserter(lost));
  if (lost.size() > std::max<std::size_t>(1, size / 10)) return {};
  return size - lost.size() == later.games.size() ? part : lost.empty() ? grown : edited;
}

}  // namespace

void EventContents::add(const Game& game) {
  std::uint64_t hash = text_key(game.p1, game.p2);
  for (const std::uint64_t part : {text_key(game.variant), static_cast<std::uint64_t>(game.result),
                                   static_cast<std::uint64_t>(game.round), game.line}) {
    hash = scramble(hash) + part;
  }
  games.emplace_back(game.number, hash);
  std::string digits(game.date.substr(0, 10));
  std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
  if (!digits.empty()) dates.insert(digits);
}

void EarlierEvents::add(EventContents event) {
  for (const std::uint64_t game : distinct_games(event))
    events_by_game_.emplace(game, events_.size());
  events_.push_back(std::move(event));
}

std::optional<EarlierEvents::Copy> EarlierEvents::copy_of(const EventContents& later) const {
  std::map<std::size_t, std::size_t> shared_games;
  for (const std::uint64_t game : distinct_games(later)) {
    for (auto [at, end] = events_by_game_.equal_range(game); at != end; ++at)
      ++shared_games[at->second];
  }
  std::optional<Copy> best;
  for (const auto& [index, distinct] : shared_games) {
    const auto kinship = kinship_of(events_[index], later, distinct);
    // A database may hold several copies of a growing file. Prefer the longest, which leaves the
    // fewest games to add.
    const bool is_better =
        kinship &&
        (!best || *kinship < best->kinship ||
         (*kinship == best->kinship && at(index).games.size() > at(best->index).games.size()));
    if (is_better) best = {index, *kinship};
  }
  return best;
}

}  // namespace tiaojia::arena
