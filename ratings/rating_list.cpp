#include "ratings/rating_list.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>

#include "ratings/covariance.hpp"
#include "ratings/elo.hpp"
#include "ratings/likelihood.hpp"
#include "ratings/tiers.hpp"

namespace tiaojia::ratings {
namespace {

constexpr double elo95_per_error = z95 * elo_per_logit;

void check_limits(Index players, Index variants, const RatingOptions& options) {
  const auto at_most = [](double value, std::int64_t limit, const std::string& what) {
    if (std::abs(value) <= static_cast<double>(limit)) return;
    throw std::invalid_argument(what + " is limited to " + std::to_string(limit));
  };
  at_most(players, max_players, "the number of players in a rating list");
  at_most(variants, max_variants, "the number of variants in a rating list");
  at_most(options.advantage.value_or(0), max_advantage_elo, "the size of the advantage");
  std::vector<bool> anchored(players);
  for (const Anchor& anchor : options.anchors) {
    at_most(anchor.elo, max_anchor_elo, "the size of an anchor's rating");
    if (anchor.player >= players || anchored[anchor.player]) {
      throw std::invalid_argument("each anchor must be a different player of the list");
    }
    anchored[anchor.player] = true;
  }
}

// Holds the anchors, and one player of each part without any: only distances are measured.
void hold_one_of_each(const Partition& partition, std::span<const Index> anchored,
                      std::vector<bool>& held) {
  std::fill_n(held.begin(), partition.part_of.size(), false);
  for (const Index player : anchored) held[player] = true;
  for (const std::vector<Index>& members : partition.members) {
    if (std::ranges::none_of(members, [&](Index i) { return held[i]; })) held[members[0]] = true;
  }
}

Parameters fit(const Pairings& pairings, const Connectivity& connectivity,
               std::span<const Index> anchored, const RatingOptions& options) {
  Parameters parameters{std::vector<double>(pairings.parameter_count()),
                        std::vector<bool>(pairings.parameter_count(), true)};
  // Centring the anchors on zero starts the other players among them.
  double centre = 0;
  for (const Anchor& anchor : options.anchors) centre += anchor.elo / options.anchors.size();
  for (const Anchor& anchor : options.anchors) {
    parameters.values[anchor.player] = (anchor.elo - centre) / elo_per_logit;
  }
  const std::vector<bool> fittable = options.advantage
                                         ? std::vector<bool>(pairings.variant_count)
                                         : fittable_advantages(pairings, connectivity, anchored);
  for (Index variant = 0; variant < pairings.variant_count; ++variant) {
    const Index parameter = pairings.advantage_parameter(variant);
    parameters.values[parameter] = options.advantage.value_or(0) / elo_per_logit;
    parameters.held[parameter] = !fittable[variant];
  }
  hold_one_of_each(connectivity.tiers, anchored, parameters.held);
  maximise_likelihood(pairings, connectivity, parameters);
  place_tiers(pairings, connectivity, parameters.values);
  hold_one_of_each(connectivity.groups, anchored, parameters.held);
  return parameters;
}

// By tier.
std::vector<Bound> find_bounds(const Pairings& pairings, const Connectivity& connectivity) {
  std::vector<Bound> bounds(connectivity.tiers.members.size(), Bound::none);
  const auto mark = [&](Index tier, Bound bound) {
    bounds[tier] = bounds[tier] == Bound::none || bounds[tier] == bound ? bound : Bound::between;
  };
  for (const Pairing& pairing : pairings.all) {
    const auto [losers, winners] = std::minmax(connectivity.tiers.part_of[pairing.low],
                                               connectivity.tiers.part_of[pairing.high]);
    if (losers == winners) continue;
    mark(winners, Bound::at_least);
    mark(losers, Bound::at_most);
  }
  return bounds;
}

// The tier that the rest of a group is measured from: the largest, and of those the strongest.
std::span<const Index> largest_tier(const std::vector<Index>& group, const Partition& tiers,
                                    const std::vector<double>& ratings) {
  const Index leader = std::ranges::max(group, {}, [&](Index player) {
    return std::pair(tiers.members[tiers.part_of[player]].size(), ratings[player]);
  });
  return tiers.members[tiers.part_of[leader]];
}

double likelihood_of_lead(double elo, double error95) {
  if (error95 > 0) return normal_cdf(z95 * elo / error95);
  return elo == 0 ? 0.5 : static_cast<double>(elo > 0);
}

}  // namespace

RatingList::RatingList(std::span<const Game> games, Index players, Index variants,
                       const RatingOptions& options) {
  check_limits(players, variants, options);
  const Pairings pairings(games, players, variants);
  pair_count_ = pairings.pair_count;
  copy_count_ = pairings.copy_count;
  advantages_.assign(variants, {options.advantage.value_or(0)});
  if (players == 0) return;

  std::vector<Index> anchored;
  anchored.reserve(options.anchors.size());
  for (const Anchor& anchor : options.anchors) anchored.push_back(anchor.player);
  const Connectivity connectivity(pairings, anchored);
  const Partition& tiers = connectivity.tiers;
  const Parameters parameters = fit(pairings, connectivity, anchored, options);
  const std::vector<double>& values = parameters.values;
  covariance_ = std::make_shared<Covariance>(pairings, parameters);

  std::vector<Bound> bounds = find_bounds(pairings, connectivity);
  std::vector<std::span<const Index>> group_references;
  players_.resize(players);
  for (const std::vector<Index>& members : connectivity.groups.members) {
    const auto group = static_cast<Index>(references_.size());
    double zero = 0;
    if (!anchored.empty() && connectivity.groups.part_of[anchored[0]] == group) {
      zero = values[anchored[0]] - options.anchors[0].elo / elo_per_logit;
      bounds[tiers.part_of[anchored[0]]] = Bound::none;
      references_.push_back(Reference::anchors);
      group_references.emplace_back();
    } else {
      for (const Index player : members) zero += values[player] / members.size();
      const std::span<const Index> main = largest_tier(members, tiers, values);
      const bool has_main = main.size() > 1 && main.size() < members.size();
      if (has_main) bounds[tiers.part_of[main[0]]] = Bound::none;
      references_.push_back(has_main ? Reference::main_tier_mean : Reference::group_mean);
      group_references.push_back(has_main ? main : members);
    }
    for (const Index player : members) {
      players_[player].elo = (values[player] - zero) * elo_per_logit;
      players_[player].group = group;
      players_[player].tier = tiers.part_of[player];
      players_[player].bound = bounds[tiers.part_of[player]];
    }
  }
  for (const Anchor& anchor : options.anchors) {
    players_[anchor.player].elo = anchor.elo;
    players_[anchor.player].anchored = true;
  }
  for (Index variant = 0; variant < variants; ++variant) {
    const Index parameter = pairings.advantage_parameter(variant);
    if (parameters.held[parameter]) continue;
    advantages_[variant] = {values[parameter] * elo_per_logit, 0, true};
  }
  rank_players();
  find_errors(group_references);
}

// Also renumbers the tiers from the top of each group, and links each player to the next.
void RatingList::rank_players() {
  ranking_.resize(players_.size());
  std::iota(ranking_.begin(), ranking_.end(), 0);
  // Rounding keeps the noise of the fit from ordering equal players.
  std::ranges::sort(ranking_, {}, [&](Index player) {
    return std::pair(-std::round(players_[player].elo * 1e6), player);
  });
  std::vector<std::optional<Index>> tier_numbers(players_.size());
  std::vector<Index> tiers_seen(references_.size());
  std::vector<std::optional<Index>> last_seen(references_.size());
  for (const Index player : ranking_) {
    PlayerRating& rating = players_[player];
    if (!tier_numbers[rating.tier]) tier_numbers[rating.tier] = tiers_seen[rating.group]++;
    rating.tier = *tier_numbers[rating.tier];
    if (last_seen[rating.group]) players_[*last_seen[rating.group]].next = player;
    last_seen[rating.group] = player;
  }
}

void RatingList::find_errors(const std::vector<std::span<const Index>>& group_references) {
  std::vector<Index> by_group = ranking_;
  std::ranges::sort(by_group, {}, [&](Index player) { return players_[player].group; });
  std::vector<Contrast> contrasts;
  contrasts.reserve(2 * players_.size() + advantages_.size());
  for (const Index player : by_group) {
    contrasts.push_back({player, group_references[players_[player].group]});
  }
  for (const Index player : by_group) {
    if (const auto& next = players_[player].next) contrasts.push_back({player, {&*next, 1}});
  }
  for (Index variant = 0; variant < advantages_.size(); ++variant) {
    contrasts.push_back({static_cast<Index>(players_.size()) + variant, {}});
  }

  const std::vector<double> errors = covariance_->standard_errors(contrasts);
  auto error = errors.begin();
  for (const Index player : by_group) players_[player].error95 = *error++ * elo95_per_error;
  for (const Index player : by_group) {
    PlayerRating& rating = players_[player];
    if (!rating.next) continue;
    rating.los =
        likelihood_of_lead(rating.elo - players_[*rating.next].elo, *error++ * elo95_per_error);
  }
  for (Advantage& advantage : advantages_) advantage.error95 = *error++ * elo95_per_error;
}

std::optional<Difference> RatingList::difference(Index player, Index other) const {
  const PlayerRating& ours = players_.at(player);
  const PlayerRating& theirs = players_.at(other);
  if (ours.group != theirs.group) return std::nullopt;
  const Contrast contrast{player, {&other, 1}};
  const double elo = ours.elo - theirs.elo;
  const double error95 = covariance_->standard_errors({&contrast, 1})[0] * elo95_per_error;
  return Difference{elo, error95, likelihood_of_lead(elo, error95), ours.tier != theirs.tier};
}

}  // namespace tiaojia::ratings
