#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tiaojia::ratings {

// How often each outcome of a match occurred, worst first: five counts for game pairs that scored
// 0, 1/2, 1, 3/2 and 2 points, or three for single games lost, drawn and won.
using Counts = std::span<const std::uint64_t>;
// The same, where a sample may be worth less than a whole one; see Evidence.
using WeightedCounts = std::span<const double>;

inline constexpr std::uint64_t max_count = 10'000'000'000;

// A distribution over evenly spaced scores from 0 to 1.
struct Outcomes {
  std::vector<double> probabilities;

  double score(std::size_t outcome) const;
  double mean() const;
  double central_moment(int order) const;
  double deviation() const;
};

// Counts as frequencies. An empty cell counts as 0.001, so that no outcome is impossible.
struct Sample {
  // Throws std::invalid_argument unless there are three or five counts of at most max_count.
  explicit Sample(WeightedCounts counts);
  explicit Sample(Counts counts) : Sample(std::vector<double>(counts.begin(), counts.end())) {}

  Outcomes observed;
  double size = 0;
  // Normalized Elo for each standard deviation that the mean score lies above one half.
  double nelo_per_deviation = 0;
};

}  // namespace tiaojia::ratings
