#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "ratings/pairings.hpp"

namespace tiaojia::ratings {

// The ratings, then the first-move advantages, as log-odds.
struct Parameters {
  std::vector<double> values;
  std::vector<bool> held;  // not to be fitted
};

// The log-odds that the first player wins, on each side of a pairing.
inline std::array<double, 2> logits(const Pairings& pairings, const Pairing& pairing,
                                    const double* values) {
  const double lead = values[pairing.low] - values[pairing.high];
  const double advantage = values[pairings.advantage_parameter(pairing.variant)];
  return {advantage + lead, advantage - lead};
}

// The variance of a game without draws. The floor keeps matrices invertible when anchors force
// ratings thousands of Elo apart.
inline double game_variance(double expected) { return std::max(expected * (1 - expected), 1e-9); }

// A pairing's share of a symmetric matrix over the parameters. It depends on two things only: the
// lead of the low player over the high one, and the variant's advantage.
struct Share {
  double lead = 0;
  double mixed = 0;
  double advantage = 0;

  // Adds weight * x x' for the row x of a game on that side.
  void add_games(int side, double weight) {
    lead += weight;
    mixed += side == 0 ? weight : -weight;
    advantage += weight;
  }
};

// The lower triangle of a symmetric matrix in compressed columns, each starting at the diagonal.
struct SymmetricMatrix {
  std::vector<int> column_starts;
  std::vector<int> rows;
  std::vector<double> values;

  int size() const { return static_cast<int>(column_starts.size()) - 1; }
  double& diagonal(Index parameter) { return values[column_starts[parameter]]; }
};

// Sums the pairings' shares. A held parameter's row and column are those of the identity.
SymmetricMatrix assemble(const Pairings& pairings, const std::vector<bool>& held,
                         const std::function<Share(const Pairing&)>& share_of);

}  // namespace tiaojia::ratings
