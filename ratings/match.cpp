#include "ratings/match.hpp"

#include <cmath>
#include <numeric>

namespace tiaojia::ratings {
namespace {

// So many idle samples in a row are no accident: at 90% copies their chance is 1 in 200.
constexpr int max_idle_samples = 50;
// A few early forfeits delay a verdict, but do not end the test.
constexpr int games_to_judge_forfeits = 20;

constexpr std::string_view stuck_on_copies =
    "the players only repeat earlier games, and copies are no evidence; use more openings";
constexpr std::string_view stuck_on_forfeits = "too many of the games were forfeited";
constexpr std::string_view stuck_on_opponent =
    "H1 would rest on the games that the opponent forfeited";

}  // namespace

double MatchTotals::effective_games() const {
  return std::reduce(evidence.begin(), evidence.end()) * (in_pairs() ? 2 : 1);
}

Match::Match(const std::optional<SprtSettings>& test) : test_(test), worst_case_test_(test) {}

void Match::add(const MatchGame& game) {
  ++games_;
  if (game.forfeited && game.half_points != 1) ++forfeits_.at(game.half_points / 2);
  if (!in_pairs_) add_sample({&game, 1}, singles_);
  if (game.pair == 0) return;
  const auto [first, is_first] = first_halves_.try_emplace(game.pair, game);
  if (is_first) return;
  in_pairs_ = true;
  add_sample(std::array{first->second, game}, pairs_);
  first_halves_.erase(first);
}

void Match::add_sample(std::span<const MatchGame> games, Count& count) {
  std::array<Observation, 2> buffer;
  bool is_void = false;
  for (std::size_t i = 0; i < games.size(); ++i) {
    buffer.at(i) = static_cast<const Observation&>(games[i]);
    if (!test_ || !games[i].forfeited || games[i].half_points != 2) continue;
    is_void = true;
    buffer.at(i).half_points = 0;
  }
  const std::span sample(buffer.data(), games.size());
  if (is_void && !count.worst_case) count.worst_case = count.played;
  if (count.worst_case) (*count.worst_case)[games[0].variant].add(sample);
  if (is_void) {
    count.voided += std::ssize(games);
    ++count.idle_voided;
  } else {
    count.played[games[0].variant].add(sample);
  }
  if (!test_) return;

  double size = 0;
  for (const auto& [variant, evidence] : count.played) {
    size += evidence.weight() * evidence.counted().size();
  }
  ++count.idle;
  if (std::abs(size - count.size_before_idle) < 1) return;
  count.size_before_idle = size;
  count.idle = count.idle_voided = 0;
}

std::vector<double> Match::evidence_in(const ByVariant& variants) const {
  std::vector<double> sum(in_pairs_ ? 5 : 3);
  for (const auto& [variant, evidence] : variants) {
    const auto& counts = evidence.counted().by_half_points;
    const double weight = evidence.weight();
    for (std::size_t i = 0; i < sum.size(); ++i) {
      sum[i] += weight * static_cast<double>(counts[in_pairs_ ? i : 2 * i]);
    }
  }
  return sum;
}

MatchTotals Match::totals() const {
  MatchTotals totals{
      .evidence = evidence_in(shown().played), .voided = shown().voided, .forfeits = forfeits_};
  const int sample_games = in_pairs_ ? 2 : 1;
  std::array<std::uint64_t, 5> sum{};
  std::uint64_t twice_drawn = 0;
  for (const auto& [variant, evidence] : shown().played) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += evidence.counted().by_half_points[i];
    twice_drawn += evidence.counted().twice_drawn;
    totals.replayed += std::llround(evidence.replays()) * sample_games;
  }
  totals.counts = in_pairs_ ? std::vector(sum.begin(), sum.end())  //
                            : std::vector{sum[0], sum[2], sum[4]};
  const std::uint64_t won_and_lost = sum[2] - twice_drawn;
  const auto games = [&](std::uint64_t in_pairs) {
    return static_cast<std::int64_t>(in_pairs) * sample_games / 2;
  };
  totals.wins = games(2 * sum[4] + sum[3] + won_and_lost);
  totals.draws = games(sum[3] + 2 * twice_drawn + sum[1]);
  totals.losses = games(2 * sum[0] + sum[1] + won_and_lost);
  if (in_pairs_) totals.twice_drawn = static_cast<std::int64_t>(twice_drawn);
  return totals;
}

Verdict Match::judge() {
  // The first game may yet turn out to be half of a pair.
  if (games_ < 2) return {};
  if (2 * (forfeits_[0] + forfeits_[1]) >= games_) {
    return {.stuck = games_ < games_to_judge_forfeits ? "" : stuck_on_forfeits};
  }
  const Count& count = shown();
  SprtDecision decision = test_.value().decide(evidence_in(count.played));
  if (decision == SprtDecision::h1 && count.worst_case) {
    decision = worst_case_test_.value().decide(evidence_in(*count.worst_case));
    if (decision == SprtDecision::h0) return {.stuck = stuck_on_opponent};
  }
  if (decision != SprtDecision::undecided || count.idle < max_idle_samples) return {decision};
  return {.stuck = 2 * count.idle_voided > count.idle ? stuck_on_forfeits : stuck_on_copies};
}

}  // namespace tiaojia::ratings
