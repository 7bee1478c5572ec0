#pragma once

#include <cmath>
#include <numbers>

namespace tiaojia::ratings {

// One unit of log-odds, in Elo.
inline constexpr double elo_per_logit = 400 / std::numbers::ln10;
// Half the width of a normal distribution's central 95%, in standard deviations.
inline constexpr double z95 = 1.959963984540054;

inline double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }
inline double expected_score(double elo) { return logistic(elo / elo_per_logit); }
inline double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

}  // namespace tiaojia::ratings
