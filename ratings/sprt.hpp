#pragma once

#include <string_view>

#include "ratings/outcomes.hpp"

namespace tiaojia::ratings {

// The unit of a test's bounds.
enum class SprtModel { normalized, logistic };
enum class SprtDecision { undecided, h0, h1 };

// The hypotheses "the first player leads by elo0" and "by elo1", and the accepted error rates.
struct SprtSettings {
  double elo0 = 0;
  double elo1 = 5;
  double alpha = 0.05;
  double beta = 0.05;
  SprtModel model = SprtModel::normalized;

  bool operator==(const SprtSettings&) const = default;
};

struct SprtResult {
  double llr = 0;
  double lower_bound = 0;
  double upper_bound = 0;
  SprtDecision decision = SprtDecision::undecided;
};

inline constexpr int max_sprt_elo = 2000;

// Throws std::invalid_argument, naming the setting. Accepted settings work with any counts.
void validate(const SprtSettings& settings);

// The generalised sequential probability ratio test, as fishtest computes it.
SprtResult sprt(Counts counts, const SprtSettings& settings);
SprtResult sprt(WeightedCounts counts, const SprtSettings& settings);

// Follows a test from sample to sample. The exact ratio is costly, so it is computed only when a
// normal approximation has moved a good part of the way to a bound. A decision is always exact.
class SprtWatch {
 public:
  explicit SprtWatch(const SprtSettings& settings) : settings_(settings) {}

  SprtDecision decide(WeightedCounts counts);

 private:
  SprtSettings settings_;
  // At the last exact computation.
  SprtResult exact_;
  double approximate_ = 0;
  double size_ = 0;
};

// Ignores letter case; throws std::invalid_argument for an unknown name.
SprtModel parse_sprt_model(std::string_view name);
// The same for "H0" and "H1".
SprtDecision parse_hypothesis(std::string_view name);
std::string_view to_string(SprtModel model);
// "continue", "H0" or "H1".
std::string_view to_string(SprtDecision decision);

}  // namespace tiaojia::ratings
