#include "ratings/tiers.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <queue>

#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

// Games that a player of one tier won against a player of another.
struct OneSidedGames {
  Index winners;
  Index losers;
  double games;
  double lead;  // the winner's, before the tiers are shifted
};

// The winners' tier must be shifted by at least `gap` more than the losers'.
struct Shutout {
  Index winners;
  Index losers;
  double gap;
};

// The shift at which the losers expect the score that one more, drawn, game would give them.
double least_gap(std::span<const OneSidedGames> meetings) {
  double games = 0;
  for (const OneSidedGames& meeting : meetings) games += meeting.games;
  const double even_gap = std::log(2 * games + 1);
  const auto [least, most] = std::ranges::minmax(meetings, {}, &OneSidedGames::lead);
  if (least.lead == most.lead) return even_gap - least.lead;

  const auto excess = [&](double gap) {
    double points = 0;
    for (const OneSidedGames& meeting : meetings) {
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
std::vector<Shutout> find_shutouts(const Pairings& pairings, const Connectivity& connectivity,
                                   const std::vector<double>& ratings) {
  const std::vector<Index>& tier_of = connectivity.tiers.part_of;
  std::vector<OneSidedGames> meetings;
  for (const Pairing& pairing : pairings.all) {
    if (connectivity.within_tier(pairing)) continue;
    const Index winner = pairing.scores.low_scored() ? pairing.low : pairing.high;
    const Index loser = pairing.scores.low_scored() ? pairing.high : pairing.low;
    meetings.push_back({tier_of[winner], tier_of[loser],
                        pairing.weighted_games(0) + pairing.weighted_games(1),
                        ratings[winner] - ratings[loser]});
  }
  const auto tiers = [](const OneSidedGames& games) {
    return std::pair(games.winners, games.losers);
  };
  std::ranges::sort(meetings, {}, tiers);
  std::vector<Shutout> shutouts;
  for (auto begin = meetings.begin(); begin != meetings.end();) {
    const auto end = std::ranges::upper_bound(begin, meetings.end(), tiers(*begin), {}, tiers);
    shutouts.push_back({begin->winners, begin->losers, least_gap({begin, end})});
    begin = end;
  }
  return shutouts;
}

// Closes needless gaps between tiers whose shifts already meet every shutout. From one tier a rigid
// body grows: it moves up or down until it touches another tier, and takes that one in.
class GapCloser {
 public:
  GapCloser(const std::vector<Shutout>& shutouts, std::vector<double>& shifts)
      : shifts_(shifts), touching_(shifts.size()), joined_(shifts.size()) {
    for (const Shutout& shutout : shutouts) {
      touching_[shutout.winners].push_back(&shutout);
      touching_[shutout.losers].push_back(&shutout);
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
    for (const Shutout* shutout : touching_[tier]) {
      const double slack = shifts_[shutout->winners] - shifts_[shutout->losers] - shutout->gap;
      if (!joined_[shutout->winners]) above_.emplace(slack, shutout->winners);
      if (!joined_[shutout->losers]) below_.emplace(slack, shutout->losers);
    }
  }

  std::vector<double>& shifts_;  // of joined tiers: less the body's rise
  std::vector<std::vector<const Shutout*>> touching_;
  std::vector<bool> joined_;
  Queue above_;
  Queue below_;
  double rise_ = 0;
};

}  // namespace

void place_tiers(const Pairings& pairings, const Connectivity& connectivity,
                 std::vector<double>& ratings) {
  const std::vector<Shutout> shutouts = find_shutouts(pairings, connectivity, ratings);
  std::vector<double> shifts(connectivity.tiers.members.size());
  for (const Shutout& shutout : shutouts) {
    shifts[shutout.winners] =
        std::max(shifts[shutout.winners], shifts[shutout.losers] + shutout.gap);
  }
  GapCloser closer(shutouts, shifts);
  for (Index tier = 0; tier < shifts.size(); ++tier) closer.grow_from(tier);
  for (Index player = 0; player < pairings.player_count; ++player) {
    ratings[player] += shifts[connectivity.tiers.part_of[player]];
  }
}

}  // namespace tiaojia::ratings
