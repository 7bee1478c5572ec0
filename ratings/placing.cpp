#include "ratings/placing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

/// So many wins, or losses, in a row are taken for a gap that no further games will measure.
constexpr std::int64_t max_one_sided_games = 50;
/// Fewer cannot show a scatter, and might end with a small error by luck.
constexpr std::int64_t min_placing_games = 20;
constexpr std::int64_t max_matches_at_once = 32;

/// A match measures the gap to one opponent, and tells of the newcomer's rating as far as the
/// two go together. All is in logits.
struct Measurement {
  double noise = 0;       ///< The variance of one match's estimate.
  double variance = 0;    ///< Of the gap, as known so far.
  double covariance = 0;  ///< Of the gap with the newcomer's rating.

  double gain() const { return covariance * covariance / (variance + noise); }
  void take() {
    const double share_left = noise / (variance + noise);
    variance *= share_left;
    covariance *= share_left;
  }
};

Measurement measurement_of(const RatingList& list, const Placing& placing, Index opponent,
                           bool measured) {
  const auto variance = [](double error95) { return std::pow(error95 / z95 / elo_per_logit, 2); };
  const auto gap = list.difference(*placing.newcomer, opponent);
  if (!gap) return {.noise = 1};
  const double score = expected_score(gap->elo);
  const double noise = 1 / (placing.match_games * std::max(score * (1 - score), 1e-9));
  // A bound has no covariance to go by, so the nearest opponent is taken.
  if (!measured || gap->bound) return {noise, 1, measured ? 0.0 : 1.0};
  const double own = variance(list.players()[*placing.newcomer].error95);
  return {noise, variance(gap->error95),
          (own + variance(gap->error95) - variance(list.players()[opponent].error95)) / 2};
}

}  // namespace

std::vector<int> placing_opponents(const RatingList& list, const Placing& placing) {
  const auto& [newcomer, opponents, games, match_games, wanted_error] = placing;
  if (opponents.empty()) return {};
  if (!newcomer) {
    std::vector<int> by_elo(opponents.size());
    std::iota(by_elo.begin(), by_elo.end(), 0);
    std::ranges::sort(by_elo, {},
                      [&](int index) { return list.players()[placing.opponents[index]].elo; });
    return {by_elo[by_elo.size() / 2]};
  }
  const PlayerRating& rating = list.players()[*newcomer];
  const bool measured = std::ranges::any_of(opponents, [&](Index opponent) {
    const auto gap = list.difference(*placing.newcomer, opponent);
    return gap && !gap->bound;
  });
  if (!measured && games >= max_one_sided_games) return {};
  if (measured && games >= min_placing_games && rating.error95 <= wanted_error) return {};

  std::vector<Measurement> choices;
  choices.reserve(opponents.size());
  for (const Index opponent : opponents)
    choices.push_back(measurement_of(list, placing, opponent, measured));
  // The estimate must have time to move, and the last batch must not overshoot.
  const double still_needed = games * (std::pow(rating.error95 / wanted_error, 2) - 1);
  const auto batch =
      static_cast<std::int64_t>(std::min(games / 4.0, still_needed / 2) / match_games);
  std::vector<int> chosen(std::clamp<std::int64_t>(batch, 1, max_matches_at_once));
  for (int& index : chosen) {
    const auto best = std::ranges::max_element(choices, {}, &Measurement::gain);
    best->take();
    index = static_cast<int>(best - choices.begin());
  }
  return chosen;
}

}  // namespace tiaojia::ratings
