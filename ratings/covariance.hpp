#pragma once

#include <span>
#include <vector>

#include "ratings/model.hpp"

namespace tiaojia::ratings {

// A parameter less the mean of some others (of none, for the parameter itself).
struct Contrast {
  Index parameter = 0;
  std::span<const Index> against;
};

// The sampling covariance of fitted parameters, H^-1 M H^-1: H is the information, and M the
// scatter of the clusters' results around their expectations.
class Covariance {
 public:
  // Each group must have a held player.
  Covariance(const Pairings& pairings, const Parameters& parameters);

  // In log-odds. Contrasts against the same players are cheapest next to each other.
  std::vector<double> standard_errors(std::span<const Contrast> contrasts) const;

 private:
  std::span<const double> inverse_column(Index parameter) const;
  double plain_variance(Index player, Index other) const;

  std::size_t size_;
  std::vector<double> inverse_information_;
  SymmetricMatrix scatter_;
};

}  // namespace tiaojia::ratings
