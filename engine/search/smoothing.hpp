#pragma once

#include <algorithm>

#include "engine/search/score.hpp"
#include "engine/search/tuning.hpp"

namespace tiaojia {

// Pulls a searched score a little towards the position's own evaluation.
//
// In a deep win a ply is worth less than a network's errors, so the best leaf is often just the
// most overrated one, and the engine circles. The evaluations along a line err apart, and their
// blend is steadier. The pull is bounded, so that a real discovery keeps its worth.
class Smoothing {
 public:
  // Leaves all scores as they are.
  Smoothing() = default;
  explicit Smoothing(int evaluation)
      : evaluation_(evaluation), most_pull_(tuning::most_smoothing) {}

  int operator()(int searched) const {
    if (is_decisive(searched)) return searched;
    return searched - bounded((searched - evaluation_) / tuning::smoothing_divisor);
  }

  // The least searched score that is smoothed to at least this, by which a window is passed down.
  int least_reaching(int smoothed) const {
    if (is_decisive(smoothed)) return smoothed;
    const int above = smoothed - evaluation_;
    return smoothed + bounded((above > 0 ? above - 1 : above) / (tuning::smoothing_divisor - 1));
  }

 private:
  int bounded(int pull) const { return std::clamp(pull, -most_pull_, most_pull_); }

  int evaluation_ = 0;
  int most_pull_ = 0;
};

}  // namespace tiaojia
