#include "ratings/outcomes.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {

double Outcomes::score(std::size_t outcome) const {
  return static_cast<double>(outcome) / static_cast<double>(probabilities.size() - 1);
}

double Outcomes::mean() const {
  double sum = 0;
  for (std::size_t i = 0; i < probabilities.size(); ++i) sum += probabilities[i] * score(i);
  return sum;
}

double Outcomes::central_moment(int order) const {
  const double centre = mean();
  double sum = 0;
  for (std::size_t i = 0; i < probabilities.size(); ++i) {
    sum += probabilities[i] * std::pow(score(i) - centre, order);
  }
  return sum;
}

double Outcomes::deviation() const { return std::sqrt(central_moment(2)); }

Sample::Sample(WeightedCounts counts) {
  if (counts.size() != 3 && counts.size() != 5) {
    throw std::invalid_argument(
        "expected five counts (pairs that scored 0, 1/2, 1, 3/2 and 2) or three (losses, draws "
        "and wins), not " +
        std::to_string(counts.size()));
  }
  constexpr double empty_cell = 0.001;
  for (const double count : counts) {
    if (count > static_cast<double>(max_count)) {
      throw std::invalid_argument("a count is at most " + std::to_string(max_count));
    }
    observed.probabilities.push_back(std::max(count, empty_cell));
    size += observed.probabilities.back();
  }
  for (double& probability : observed.probabilities) probability /= size;
  const double games_per_sample = counts.size() == 5 ? 2 : 1;
  nelo_per_deviation = 2 * elo_per_logit / std::sqrt(games_per_sample);
}

}  // namespace tiaojia::ratings
