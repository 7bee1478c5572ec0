#include "arena/standings/rating_report.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiaojia::arena {
namespace {

using ratings::Index;

std::optional<Index> player_number(const Results& results, const std::string& name) {
  const auto found = std::ranges::find(results.players, name);
  if (found == results.players.end()) return std::nullopt;
  return found - results.players.begin();
}

/// Sorts the names, and returns the new number of each.
std::vector<Index> sort_names(std::vector<std::string>& names) {
  std::vector<Index> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](Index a, Index b) { return names[a] < names[b]; });
  std::vector<Index> numbers(names.size());
  for (Index place = 0; place < order.size(); ++place) numbers[order[place]] = place;
  std::ranges::sort(names);
  return numbers;
}

/// So that the list does not depend on the order in which games were stored, even among equals.
void number_by_name(Results& results) {
  const std::vector<Index> players = sort_names(results.players);
  const std::vector<Index> variants = sort_names(results.variants);
  for (ratings::Game& game : results.games) {
    game.first = players[game.first];
    game.second = players[game.second];
    game.variant = variants[game.variant];
  }
  for (const auto& [key, count] : std::exchange(results.forfeits, {})) {
    results.forfeits[{players[key.first], variants[key.second]}] = count;
  }
}

Results only_variant(const Results& all, Index variant) {
  Results part;
  part.variants = {all.variants[variant]};
  part.records = all.records;
  std::vector<std::optional<Index>> numbers(all.players.size());
  const auto number = [&](Index player) {
    if (!numbers[player]) {
      numbers[player] = part.players.size();
      part.players.push_back(all.players[player]);
    }
    return *numbers[player];
  };
  for (ratings::Game game : all.games) {
    if (game.variant != variant) continue;
    game.first = number(game.first);
    game.second = number(game.second);
    game.variant = 0;
    part.games.push_back(game);
  }
  for (const auto& [key, count] : all.forfeits) {
    if (key.second == variant) part.forfeits[{number(key.first), 0}] = count;
  }
  number_by_name(part);
  return part;
}

void count_games(const Results& results, const std::vector<Index>& places, Standings& standings) {
  for (const ratings::Game& game : results.games) {
    const Index first = places[game.first];
    const Index second = places[game.second];
    standings.players[first].tally.add(game.half_points);
    standings.players[second].tally.add(2 - game.half_points);
    standings.variants[game.variant].first_player.add(game.half_points);
    if (standings.crosstable.empty()) continue;
    standings.crosstable[first][second].add(game.half_points);
    standings.crosstable[second][first].add(2 - game.half_points);
  }
  for (const auto& [key, count] : results.forfeits) {
    standings.players[places[key.first]].forfeits += count;
  }
}

/// `order` gives each row of the standings its index in `list`.
void keep_latest(Standings& standings, const Results& results, const ratings::RatingList& list,
                 const std::vector<Index>& order) {
  std::map<std::string, RowId> newest;
  for (const auto& [label, record] : results.records)
    newest[record.name] = std::max(newest[record.name], record.id);
  std::vector<Index> kept;
  const std::vector<RatedPlayer> all = std::exchange(standings.players, {});
  for (Index place = 0; place < all.size(); ++place) {
    const PlayerRecord& record = results.records.at(all[place].name);
    if (record.id != newest[record.name]) continue;
    RatedPlayer player = all[place];
    player.rank = static_cast<int>(kept.size()) + 1;
    player.rating.next.reset();
    if (!kept.empty()) {
      RatedPlayer& above = standings.players.back();
      if (all[kept.back()].rank == all[place].rank) player.rank = above.rank;
      if (const auto gap = list.difference(order[kept.back()], order[place])) {
        above.rating.next = kept.size();
        above.rating.los = gap->los;
      }
    }
    kept.push_back(place);
    standings.players.push_back(std::move(player));
  }
  const auto tallies = std::exchange(standings.crosstable, {});
  for (std::size_t row = 0; row < kept.size() && !tallies.empty(); ++row) {
    auto& cells = standings.crosstable.emplace_back();
    for (const Index column : kept) cells.push_back(tallies[kept[row]][column]);
  }
}

/// Ignores anchors without games, since some players may not have played this variant.
Standings standings_of(const Results& results, const ReportOptions& options) {
  ratings::RatingOptions fit{.anchors = {}, .advantage = options.advantage};
  for (const auto& [name, elo] : options.anchors) {
    if (const auto player = player_number(results, name)) fit.anchors.push_back({*player, elo});
  }
  const std::size_t size = results.players.size();
  const ratings::RatingList list(results.games, size, results.variants.size(), fit);
  std::vector<Index> order = list.ranking();
  std::vector<Index> places(size);
  for (Index place = 0; place < size; ++place) places[order[place]] = place;
  std::ranges::sort(order, {},
                    [&](Index i) { return std::pair(list.players()[i].group, places[i]); });
  for (Index place = 0; place < size; ++place) places[order[place]] = place;

  Standings standings;
  standings.references = list.references();
  standings.games = std::ssize(results.games);
  standings.pairs = list.pair_count();
  standings.copies = list.copy_count();
  standings.advantage_given = options.advantage.has_value();
  for (const Index player : order) {
    ratings::PlayerRating rating = list.players()[player];
    if (rating.next) rating.next = places[*rating.next];
    const RatedPlayer* above = standings.players.empty() ? nullptr : &standings.players.back();
    const bool tied = above != nullptr && above->rating.group == rating.group &&
                      std::abs(above->rating.elo - rating.elo) < 1e-4;
    standings.players.push_back({results.players[player],
                                 rating,
                                 {},
                                 0,
                                 tied ? above->rank : static_cast<int>(places[player]) + 1});
  }
  for (Index variant = 0; variant < results.variants.size(); ++variant) {
    standings.variants.push_back({results.variants[variant], list.advantages()[variant], {}});
  }
  if (size <= std::min(options.crosstable_players, max_crosstable_players)) {
    standings.crosstable.assign(size, std::vector<Tally>(size));
  }
  count_games(results, places, standings);
  for (const auto& [name, other_name] : options.comparisons) {
    const auto player = player_number(results, name);
    const auto other = player_number(results, other_name);
    standings.comparisons.push_back(
        {name, other_name, player && other ? list.difference(*player, *other) : std::nullopt});
  }
  if (options.latest) keep_latest(standings, results, list, order);
  for (const auto& [label, record] : results.records) {
    if (!record.version.empty()) standings.versions[label] = record.version;
  }
  return standings;
}

}  // namespace

RatingReport rate(Results results, const ReportOptions& options) {
  const auto require = [&](const std::string& name) {
    if (!player_number(results, name)) fail_on_unknown("player", name, results.players);
  };
  for (const auto& [name, elo] : options.anchors) require(name);
  for (const auto& [name, other] : options.comparisons) {
    require(name);
    require(other);
  }
  number_by_name(results);
  RatingReport report{standings_of(results, options), {}, results.skipped};
  report.overall.version_notes = results.notes;
  report.namesakes = notes_on_namesakes(report.overall, results);
  if (options.each_variant && results.variants.size() > 1) {
    for (Index variant = 0; variant < results.variants.size(); ++variant) {
      report.by_variant.push_back(standings_of(only_variant(results, variant), options));
    }
  }
  return report;
}

}  // namespace tiaojia::arena
