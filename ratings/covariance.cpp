#include "ratings/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "ratings/elo.hpp"
#include "ratings/linear_algebra.hpp"

namespace tiaojia::ratings {
namespace {

// A few games often show no scatter at all, so every difference is taken to rest on this many
// decisive games besides. More would widen the bars of short drawish matches needlessly.
constexpr double virtual_games = 1.25;
constexpr double even_game_variance = 0.25;

using Expected = std::array<double, 2>;

Expected expected_scores(const Pairings& pairings, const Pairing& pairing,
                         const Parameters& parameters) {
  const auto logit = logits(pairings, pairing, parameters.values.data());
  return {logistic(logit[0]), logistic(logit[1])};
}

// Blends the observed scatter with that of games without draws. `trust` is the weight of the
// latter. The former loses less than that, because residuals of a fit are too small to begin with.
Share scatter_of(const Pairing& pairing, std::span<const SideScores> clusters,
                 const Expected& expected, double trust) {
  Share share;
  const double weight = pairing.weight * (1 - trust * trust);
  for (const SideScores& cluster : clusters) {
    const double low_first = cluster.surplus(0, expected[0]);
    const double high_first = cluster.surplus(1, expected[1]);
    const double lead = low_first - high_first;
    const double advantage = low_first + high_first;
    share.lead += weight * lead * lead;
    share.mixed += weight * lead * advantage;
    share.advantage += weight * advantage * advantage;
    for (int side = 0; side < 2; ++side) {
      const double games = cluster.games[side];
      share.add_games(side, pairing.weight * trust * games * games * game_variance(expected[side]));
    }
  }
  return share;
}

}  // namespace

Covariance::Covariance(const Pairings& pairings, const Parameters& parameters)
    : size_(pairings.parameter_count()) {
  inverse_information_ = invert(assemble(pairings, parameters.held, [&](const Pairing& pairing) {
    const Expected expected = expected_scores(pairings, pairing, parameters);
    Share share;
    for (int side = 0; side < 2; ++side) {
      share.add_games(side, pairing.weighted_games(side) * game_variance(expected[side]));
    }
    return share;
  }));
  for (std::size_t i = 0; i < size_; ++i) {
    if (parameters.held[i]) inverse_information_[i * size_ + i] = 0;
  }

  scatter_ = assemble(pairings, parameters.held, [&](const Pairing& pairing) {
    const auto clusters = pairings.clusters_of(pairing);
    // Counting by the difference's variance, not by the players' games, finds thin links between
    // well-known players too.
    const double per_even_game = even_game_variance * plain_variance(pairing.low, pairing.high);
    return scatter_of(pairing, clusters, expected_scores(pairings, pairing, parameters),
                      std::clamp(virtual_games * per_even_game, 0.0, 1.0));
  });
  for (Index variant = 0; variant < pairings.variant_count; ++variant) {
    scatter_.diagonal(pairings.advantage_parameter(variant)) += virtual_games * even_game_variance;
  }
}

std::span<const double> Covariance::inverse_column(Index parameter) const {
  return std::span(inverse_information_).subspan(parameter * size_, size_);
}

double Covariance::plain_variance(Index player, Index other) const {
  const auto column = inverse_column(player);
  return column[player] - 2 * column[other] + inverse_column(other)[other];
}

std::vector<double> Covariance::standard_errors(std::span<const Contrast> contrasts) const {
  std::span<const Index> averaged;
  std::vector<double> mean(size_);
  std::vector<double> errors =
      quadratic_forms(scatter_, contrasts.size(), [&](std::size_t i, std::span<double> vector) {
        const auto [parameter, against] = contrasts[i];
        if (against.data() != averaged.data() || against.size() != averaged.size()) {
          averaged = against;
          std::ranges::fill(mean, 0);
          const double weight = against.empty() ? 0 : 1 / static_cast<double>(against.size());
          for (const Index other : against) {
            const auto column = inverse_column(other);
            for (std::size_t row = 0; row < size_; ++row) mean[row] += weight * column[row];
          }
        }
        std::ranges::transform(inverse_column(parameter), mean, vector.begin(), std::minus());
      });
  for (double& error : errors) error = std::sqrt(std::max(0.0, error));
  return errors;
}

}  // namespace tiaojia::ratings
