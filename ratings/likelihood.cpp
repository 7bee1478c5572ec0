#include "ratings/likelihood.hpp"

#include <algorithm>
#include <cmath>

#include "ratings/elo.hpp"
#include "ratings/linear_algebra.hpp"

namespace tiaojia::ratings {
namespace {

std::vector<double> newton_step(const Pairings& pairings, const Connectivity& connectivity,
                                const Parameters& parameters) {
  std::vector<double> gradient(pairings.parameter_count());
  const SymmetricMatrix information =
      assemble(pairings, parameters.held, [&](const Pairing& pairing) {
        Share share;
        if (!connectivity.within_tier(pairing)) return share;
        const auto logit = logits(pairings, pairing, parameters.values.data());
        for (int side = 0; side < 2; ++side) {
          if (pairing.scores.games[side] == 0) continue;
          const double expected = logistic(logit[side]);
          const double surplus = pairing.weight * pairing.scores.surplus(side, expected);
          gradient[side == 0 ? pairing.low : pairing.high] += surplus;
          gradient[side == 0 ? pairing.high : pairing.low] -= surplus;
          gradient[pairings.advantage_parameter(pairing.variant)] += surplus;
          share.add_games(side, pairing.weighted_games(side) * game_variance(expected));
        }
        return share;
      });
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    if (parameters.held[i]) gradient[i] = 0;
  }
  return solve(information, gradient);
}

// The most that a step changes the log-odds of any game.
double largest_change(const Pairings& pairings, const Connectivity& connectivity,
                      const std::vector<double>& step) {
  double largest = 0;
  for (const Pairing& pairing : pairings.all) {
    if (!connectivity.within_tier(pairing)) continue;
    const auto change = logits(pairings, pairing, step.data());
    for (int side = 0; side < 2; ++side) {
      if (pairing.scores.games[side] > 0) largest = std::max(largest, std::abs(change[side]));
    }
  }
  return largest;
}

}  // namespace

void maximise_likelihood(const Pairings& pairings, const Connectivity& connectivity,
                         Parameters& parameters) {
  // A game's variance changes by at most a factor e^d when its log-odds change by d. So a Newton
  // step that is cut to this length always raises the likelihood, and needs no line search.
  constexpr double safe_change = 1.5;
  constexpr double last_change = 1e-6;  // leaves an error of about its square
  for (int round = 0; round < 500; ++round) {
    const std::vector<double> step = newton_step(pairings, connectivity, parameters);
    const double change = largest_change(pairings, connectivity, step);
    const double scale = change > safe_change ? safe_change / change : 1;
    for (std::size_t i = 0; i < step.size(); ++i) parameters.values[i] += scale * step[i];
    if (change < last_change) return;
  }
}

}  // namespace tiaojia::ratings
