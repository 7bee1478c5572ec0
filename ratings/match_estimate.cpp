#include "ratings/match_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

double elo_of_score(double score) {
  score = std::clamp(score, 0.001, 0.999);
  return elo_per_logit * std::log(score / (1 - score));
}

Spread spread_of(WeightedCounts counts) {
  const auto filled = std::ranges::count_if(counts, [](auto count) { return count > 0; });
  if (filled == 0) return Spread::no_games;
  if (filled > 1) return Spread::varied;
  if (counts.back() > 0) return Spread::all_won;
  if (counts.front() > 0) return Spread::all_lost;
  return counts[counts.size() / 2] > 0 ? Spread::all_level : Spread::all_alike;
}

// An outcome unseen in n samples has, with 95% confidence, a probability under 1 - 0.05^(1/n).
// The ends give all of that to the worst outcome and to the best.
void show_unseen_outcomes(MatchEstimate& match, double samples) {
  const double seen = std::pow(0.05, 1 / samples);
  constexpr double least_width = 0.02;
  constexpr double unbounded_width = 100;
  match.shown_lower = std::min(elo_of_score(match.score * seen), match.elo - least_width);
  match.shown_upper =
      std::max(elo_of_score(match.score * seen + 1 - seen), match.elo + least_width);
  // Past the clamp on scores the estimate says only "at least this much".
  if (match.score > 0.999) match.shown_upper = match.elo + unbounded_width;
  if (match.score < 0.001) match.shown_lower = match.elo - unbounded_width;
}

}  // namespace

MatchEstimate estimate_match(Counts counts) {
  return estimate_match(std::vector<double>(counts.begin(), counts.end()));
}

MatchEstimate estimate_match(WeightedCounts counts) {
  const Sample sample(counts);
  const Outcomes& observed = sample.observed;
  const double deviation = observed.deviation();
  const double error = deviation / std::sqrt(sample.size);

  MatchEstimate match;
  match.score = observed.mean();
  match.elo = elo_of_score(match.score);
  match.elo_lower = elo_of_score(match.score - z95 * error);
  match.elo_upper = elo_of_score(match.score + z95 * error);
  match.elo_error95 = (match.elo_upper - match.elo_lower) / 2;
  match.los = normal_cdf((match.score - 0.5) / error);

  const double t = (match.score - 0.5) / deviation;
  const double skewness = observed.central_moment(3) / std::pow(deviation, 3);
  const double kurtosis = observed.central_moment(4) / std::pow(deviation, 4);
  const double t_variance = std::max(0.0, 1 - t * skewness + t * t * (kurtosis - 1) / 4);
  match.nelo = sample.nelo_per_deviation * t;
  match.nelo_error95 = sample.nelo_per_deviation * z95 * std::sqrt(t_variance / sample.size);

  // A sign test is this sure if every decisive sample went one way, and no result can say more.
  const double decisive = std::reduce(counts.begin(), counts.end()) - counts[counts.size() / 2];
  const double doubt = std::min(0.5, std::pow(0.5, decisive + 1));
  match.shown_los = std::clamp(match.los, doubt, 1 - doubt);

  match.spread = spread_of(counts);
  match.shown_lower = match.elo_lower;
  match.shown_upper = match.elo_upper;
  if (match.spread != Spread::varied || match.elo_error95 < 0.005) {
    show_unseen_outcomes(match, sample.size);
  }
  return match;
}

std::string_view remark(Spread spread) {
  switch (spread) {
    case Spread::varied:
      break;
    case Spread::no_games:
      return "No games yet.";
    case Spread::all_won:
      return "The first player won every game: only the lower end of the interval is measured.";
    case Spread::all_lost:
      return "The first player lost every game: only the upper end of the interval is measured.";
    case Spread::all_level:
      return "Every result was level: the interval allows for results not yet seen.";
    case Spread::all_alike:
      return "Every pair scored the same: the interval allows for results not yet seen.";
  }
  return {};
}

}  // namespace tiaojia::ratings
