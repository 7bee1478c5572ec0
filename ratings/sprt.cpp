#include "ratings/sprt.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cctype>
#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

// The distribution that makes the observations most likely among those where `g` averages zero.
struct Tilted {
  Outcomes outcomes;
  double log_ratio = 0;  // per sample, against the observed frequencies
};

// Nothing if `g` keeps one sign.
std::optional<Tilted> tilt(const Outcomes& observed, const std::vector<double>& g) {
  const std::vector<double>& p = observed.probabilities;
  const auto [least, most] = std::ranges::minmax_element(g);
  if (*least >= 0 || *most <= 0) return std::nullopt;

  const auto balance = [&](double multiplier) {
    double sum = 0;
    for (std::size_t i = 0; i < p.size(); ++i) sum += p[i] * g[i] / (1 + multiplier * g[i]);
    return sum;
  };
  // No tilted probability exceeds 1, which keeps the root this far from each pole.
  const auto near_pole = [&](auto extreme) { return (p[extreme - g.begin()] / 2 - 1) / *extreme; };
  const double low = near_pole(most);
  const double high = near_pole(least);
  double root = balance(low) <= 0 ? low : high;
  if (balance(low) > 0 && balance(high) < 0) {
    std::uintmax_t steps = 300;
    const auto [left, right] = boost::math::tools::toms748_solve(
        balance, low, high, boost::math::tools::eps_tolerance<double>(), steps);
    root = (left + right) / 2;
  }

  Tilted tilted;
  double total = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    total += tilted.outcomes.probabilities.emplace_back(p[i] / (1 + root * g[i]));
    tilted.log_ratio -= p[i] * std::log1p(root * g[i]);
  }
  for (double& probability : tilted.outcomes.probabilities) probability /= total;
  return tilted;
}

double logistic_log_ratio(const Outcomes& observed, double elo) {
  std::vector<double> g(observed.probabilities.size());
  for (std::size_t i = 0; i < g.size(); ++i) g[i] = observed.score(i) - expected_score(elo);
  return tilt(observed, g).value().log_ratio;
}

// Finds a likeliest distribution whose mean lies `t` deviations above one half, by tilting towards
// that condition as linearised at the last guess. Only the first step can fail.
std::optional<double> settle(const Outcomes& observed, double t, Outcomes guess) {
  std::optional<double> log_ratio;
  std::vector<double> g(observed.probabilities.size());
  for (int step = 0; step < 1000; ++step) {
    const double mean = guess.mean();
    const double deviation = guess.deviation();
    for (std::size_t i = 0; i < g.size(); ++i) {
      const double distance = (guess.score(i) - mean) / deviation;
      g[i] = guess.score(i) - 0.5 - t * deviation / 2 * (1 + distance * distance);
    }
    std::optional<Tilted> next = tilt(observed, g);
    if (!next) break;
    log_ratio = next->log_ratio;
    guess = std::move(next->outcomes);
    if (std::abs(guess.mean() - mean) + std::abs(guess.deviation() - deviation) < 1e-11) break;
  }
  return log_ratio;
}

// A guess so concentrated on one outcome that its mean is at least `t` deviations from one half.
Outcomes concentrated_guess(std::size_t cells, std::size_t peak, double t) {
  Outcomes guess;
  double others = 1 / static_cast<double>(cells);
  do {
    others /= 2;
    guess.probabilities.assign(cells, others);
    guess.probabilities[peak] = 1 - others * static_cast<double>(cells - 1);
  } while (std::abs(guess.mean() - 0.5) < std::abs(t) * guess.deviation());
  return guess;
}

double normalized_log_ratio(const Outcomes& observed, double t) {
  const std::size_t cells = observed.probabilities.size();
  const Outcomes uniform{std::vector(cells, 1 / static_cast<double>(cells))};
  if (const std::optional<double> found = settle(observed, t, uniform)) return *found;

  // A huge bound has a local maximum at each outcome on its side of one half.
  double best = std::numeric_limits<double>::lowest();
  for (std::size_t peak = 0; peak < cells; ++peak) {
    if ((observed.score(peak) - 0.5) * t <= 0) continue;
    best = std::max(best, settle(observed, t, concentrated_guess(cells, peak, t)).value());
  }
  return best;
}

double approximate_llr(const Sample& sample, const SprtSettings& settings) {
  const double deviation = sample.observed.deviation();
  const auto lead = [&](double elo) {
    return settings.model == SprtModel::logistic ? (expected_score(elo) - 0.5) / deviation
                                                 : elo / sample.nelo_per_deviation;
  };
  const double low = lead(settings.elo0);
  const double high = lead(settings.elo1);
  return sample.size * (high - low) *
         ((sample.observed.mean() - 0.5) / deviation - (low + high) / 2);
}

}  // namespace

void validate(const SprtSettings& settings) {
  const auto require = [](bool holds, const std::string& message) {
    if (!holds) throw std::invalid_argument("SPRT: " + message);
  };
  const std::string range = " must lie within +/-" + std::to_string(max_sprt_elo);
  require(std::abs(settings.elo0) <= max_sprt_elo, "elo0" + range);
  require(std::abs(settings.elo1) <= max_sprt_elo, "elo1" + range);
  require(settings.elo0 < settings.elo1, "elo0 must be less than elo1");
  require(std::isnormal(settings.alpha) && settings.alpha > 0, "alpha must be above 0");
  require(std::isnormal(settings.beta) && settings.beta > 0, "beta must be above 0");
  require(settings.alpha + settings.beta < 1, "alpha and beta must add up to less than 1");
}

SprtResult sprt(Counts counts, const SprtSettings& settings) {
  return sprt(std::vector<double>(counts.begin(), counts.end()), settings);
}

SprtResult sprt(WeightedCounts counts, const SprtSettings& settings) {
  validate(settings);
  const Sample sample(counts);
  const auto log_ratio = [&](double elo) {
    return settings.model == SprtModel::logistic
               ? logistic_log_ratio(sample.observed, elo)
               : normalized_log_ratio(sample.observed, elo / sample.nelo_per_deviation);
  };
  SprtResult result;
  result.llr = sample.size * (log_ratio(settings.elo1) - log_ratio(settings.elo0));
  result.lower_bound = std::log(settings.beta / (1 - settings.alpha));
  result.upper_bound = std::log((1 - settings.beta) / settings.alpha);
  if (result.llr < result.lower_bound) result.decision = SprtDecision::h0;
  if (result.llr > result.upper_bound) result.decision = SprtDecision::h1;
  return result;
}

SprtDecision SprtWatch::decide(WeightedCounts counts) {
  // The approximation is poor for so few samples.
  constexpr double small_sample = 20;
  const Sample sample(counts);
  const double approximate = approximate_llr(sample, settings_);
  const double room = std::min(std::abs(exact_.llr - exact_.lower_bound),
                               std::abs(exact_.llr - exact_.upper_bound));
  // The second term follows a steady drift, which the approximation misses if all pairs are alike.
  const bool is_far =
      size_ >= small_sample &&
      std::abs(approximate - approximate_) + std::abs(exact_.llr * (sample.size / size_ - 1)) <
          room / 2;
  const bool is_unchanged = sample.size == size_ && approximate == approximate_;
  if (is_unchanged || (is_far && exact_.decision == SprtDecision::undecided))
    return exact_.decision;
  exact_ = sprt(counts, settings_);
  approximate_ = approximate;
  size_ = sample.size;
  return exact_.decision;
}

SprtModel parse_sprt_model(std::string_view name) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  for (const SprtModel model : {SprtModel::normalized, SprtModel::logistic}) {
    if (std::ranges::equal(name, to_string(model), {}, lower)) return model;
  }
  throw std::invalid_argument("SPRT: model must be normalized or logistic, not '" +
                              std::string(name) + "'");
}

SprtDecision parse_hypothesis(std::string_view name) {
  if (name == "H0" || name == "h0") return SprtDecision::h0;
  if (name == "H1" || name == "h1") return SprtDecision::h1;
  throw std::invalid_argument("the verdict must be H1 or H0, not '" + std::string(name) + "'");
}

std::string_view to_string(SprtModel model) {
  return model == SprtModel::logistic ? "logistic" : "normalized";
}

std::string_view to_string(SprtDecision decision) {
  if (decision == SprtDecision::undecided) return "continue";
  return decision == SprtDecision::h0 ? "H0" : "H1";
}

}  // namespace tiaojia::ratings
