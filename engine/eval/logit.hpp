#pragma once

#include <algorithm>
#include <cmath>

// Only plain arithmetic, since std::exp differs between machines and they must all play alike.
namespace tiaojia::network {

// About e^logit, for a logit that is not positive.
inline float odds_of(float logit) {
  float odds = std::max(1 + logit / 16, 0.F);
  for (int squaring = 0; squaring < 4; ++squaring) odds *= odds;
  return odds;
}

inline float probability_of(float logit) {
  const float odds = odds_of(-std::abs(logit));
  return (logit < 0 ? odds : 1) / (1 + odds);
}

}  // namespace tiaojia::network
