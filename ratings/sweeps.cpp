#include "ratings/sweeps.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <queue>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

// Games that a player of one tier won against a player of another.
struct SweptGames {
  Index winners;
  Index losers;
  double games;
  double lead;  // the winner's, before the tiers are shifted
};

// The winners' tier must be shifted by at least `gap` more than the losers'.
struct Sweep {
  Index winners;
  Index losers;
  double gap;
};

// The shift at which the losers expect the score that one more, drawn, game would give them.
double least_gap(std::span<const SweptGames> meetings) {
  double games = 0;
  for (const SweptGames& meeting : meetings) games += meeting.games;
  const double even_gap = std::log(2 * games + 1);
  const auto [least, most] = std::ranges::minmax(meetings, {}, &SweptGames::lead);
  if (least.lead == most.lead) return even_gap - least.lead;

  const auto excess = [&](double gap) {
    double points = 0;
    for (const SweptGames& meeting : meetings) {
      points += meeting.games * logistic(-meeting.lead - gap);
    }
    return points - games / (2 * games + 2);
  };
  std::uintmax_t steps = 200;
  return boost::math::tools::toms748_solve(excess, even_gap - most.lead - 1,
                                           even_gap - least.lead + 1,
                                           boost::math::tools::eps_tolerance<double>(45), steps)
      .first;
}

// Sorted by the winners' tier.
std::vector<Sweep> find_sweeps(const Pairings& pairings, const Connectivity& connectivity,
                               const std::vector<double>& ratings) {
  const std::vector<Index>& tier_of = connectivity.tiers.part_of;
  std::vector<SweptGames> meetings;
  for (const Pairing& pairing : pairings.all) {
    if (connectivity.within_tier(pairing)) continue;
    const Index winner = pairing.scores.low_scored() ? pairing.low : pairing.high;
    const Index loser = pairing.scores.low_scored() ? pairing.high : pairing.low;
    meetings.push_back({tier_of[winner], tier_of[loser],
                        static_cast<double>(pairing.scores.total()),
                        ratings[winner] - ratings[loser]});
  }
  const auto tiers = [](const SweptGames& games) { return std::pair(games.winners, games.losers); };
  std::ranges::sort(meetings, {}, tiers);
  std::vector<Sweep> sweeps;
  for (auto begin = meetings.begin(); begin != meetings.end();) {
    const auto end = std::ranges::upper_bound(begin, meetings.end(), tiers(*begin), {}, tiers);
    sweeps.push_back({begin->winners, begin->losers, least_gap({begin, end})});
    begin = end;
  }
  return sweeps;
}

// Closes needless gaps between tiers whose shifts already meet every sweep. From one tier a rigid
// body grows: it moves up or down until it touches another tier, and takes that one in.
class GapCloser {
 public:
  GapCloser(const std::vector<Sweep>& sweeps, std::vector<double>& shifts)
      : shifts_(shifts), touching_(shifts.size()), joined_(shifts.size()) {
    for (const Sweep& sweep : sweeps) {
      touching_[sweep.winners].push_back(&sweep);
      touching_[sweep.losers].push_back(&sweep);
    }
  }

  void grow_from(Index tier) {
    if (joined_[tier]) return;
    rise_ = 0;
    join(tier);
    while (true) {
      for (Queue* queue : {&above_, &below_}) {
        while (!queue->empty() && joined_[queue->top().second]) queue->pop();
      }
      if (above_.empty() && below_.empty()) return;
      const bool up = below_.empty() ||
                      (!above_.empty() && above_.top().first - rise_ <= below_.top().first + rise_);
      rise_ = up ? above_.top().first : -below_.top().first;
      join((up ? above_ : below_).top().second);
    }
  }

 private:
  // A neighbour, after the slack that it would have if the body had not risen.
  using Neighbour = std::pair<double, Index>;
  using Queue = std::priority_queue<Neighbour, std::vector<Neighbour>, std::greater<>>;

  void join(Index tier) {
    joined_[tier] = true;
    shifts_[tier] -= rise_;
    for (const Sweep* sweep : touching_[tier]) {
      const double slack = shifts_[sweep->winners] - shifts_[sweep->losers] - sweep->gap;
      if (!joined_[sweep->winners]) above_.emplace(slack, sweep->winners);
      if (!joined_[sweep->losers]) below_.emplace(slack, sweep->losers);
    }
  }

  std::vector<double>& shifts_;  // of joined tiers: less the body's rise
  std::vector<std::vector<const Sweep*>> touching_;
  std::vector<bool> joined_;
  Queue above_;
  Queue below_;
  double rise_ = 0;
};

}  // namespace

void place_tiers(const Pairings& pairings, const Connectivity& connectivity,
                 std::vector<double>& ratings) {
  const std::vector<Sweep> sweeps = find_sweeps(pairings, connectivity, ratings);
  std::vector<double> shifts(connectivity.tiers.members.size());
  for (const Sweep& sweep : sweeps) {
    shifts[sweep.winners] = std::max(shifts[sweep.winners], shifts[sweep.losers] + sweep.gap);
  }
  GapCloser closer(sweeps, shifts);
  for (Index tier = 0; tier < shifts.size(); ++tier) closer.grow_from(tier);
  for (Index player = 0; player < pairings.player_count; ++player) {
    ratings[player] += shifts[connectivity.tiers.part_of[player]];
  }
}

}  // namespace tiaojia::ratings
