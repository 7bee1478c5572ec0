#include "ratings/placing.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>
#include <numeric>

#include "engine/support/random.hpp"
#include "ratings/elo.hpp"

namespace tiaojia::ratings {
namespace {

/// Sixteen players 100 Elo apart, rated by a round robin of 100 games a pairing, and a newcomer.
class SimulatedList {
 public:
  static constexpr Index newcomer = 16;

  explicit SimulatedList(Random& random) : random_(random) {
    for (int player = 0; player < 16; ++player) truth_.push_back(100 * player - 750);
    truth_.push_back(random.below(1501) - 750);
    for (Index player = 0; player < 16; ++player) {
      for (Index other = player + 1; other < 16; ++other) {
        for (int pair = 0; pair < 50; ++pair) play_pair(player, other);
      }
    }
    listed_ = games_.size();
  }

  /// Both return the newcomer's games.
  std::size_t place(double error) {
    games_.resize(listed_);
    Placing placing{.opponents = std::vector<Index>(newcomer), .wanted_error = error};
    std::iota(placing.opponents.begin(), placing.opponents.end(), 0);
    for (;;) {
      const bool has_played = games_.size() > listed_;
      const RatingList list(games_, newcomer + (has_played ? 1 : 0), 1);
      if (has_played) placing.newcomer = newcomer;
      placing.games = static_cast<std::int64_t>(games_.size() - listed_);
      const std::vector<int> chosen = placing_opponents(list, placing);
      if (chosen.empty()) return placing.games;
      for (const int opponent : chosen) play_pair(newcomer, opponent);
    }
  }

  std::size_t run_gauntlet(double error) {
    games_.resize(listed_);
    do {
      for (Index player = 0; player < newcomer; ++player) play_pair(newcomer, player);
    } while (rating().error95 > error || rating().bound != Bound::none);
    return games_.size() - listed_;
  }

  PlayerRating rating() const { return RatingList(games_, newcomer + 1, 1).players()[newcomer]; }
  /// From the mean of all seventeen.
  double true_elo() const { return truth_[newcomer] * 16 / 17; }

 private:
  /// An even game is drawn two times in five.
  void play_pair(Index one, Index other) {
    const std::uint64_t opening = games_.size() + 1;
    for (const auto& [first, second] : {std::pair{one, other}, {other, one}}) {
      const double score = expected_score(truth_[first] - truth_[second]);
      const double draws = 1.6 * score * (1 - score);
      const double luck = random_.below(1'000'000) / 1e6;
      const std::uint8_t half_points = luck < score - draws / 2   ? 2
                                       : luck < score + draws / 2 ? 1
                                                                  : 0;
      games_.push_back(
          {.first = first, .second = second, .half_points = half_points, .opening = opening});
    }
  }

  Random& random_;
  std::vector<double> truth_;
  std::vector<Game> games_;
  std::size_t listed_ = 0;
};

TEST(Placing, TakesHalfAGauntletsGamesAndItsIntervalsHold) {
  const char* const asked = std::getenv("TIAOJIA_PLACINGS");
  const int trials = asked != nullptr ? std::stoi(asked) : 10;
  Random random(1);
  double placing = 0;
  double gauntlet = 0;
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    SimulatedList list(random);
    placing += list.place(30);
    const PlayerRating rating = list.rating();
    EXPECT_LE(rating.error95, 30);
    covered += std::abs(rating.elo - list.true_elo()) <= rating.error95 ? 1 : 0;
    gauntlet += list.run_gauntlet(30);
  }
  std::cout << "placing " << placing / trials << " games, gauntlet " << gauntlet / trials
            << "; covered " << covered << " of " << trials << '\n';
  EXPECT_LE(placing, gauntlet / 2);
  EXPECT_GE(covered, 93 * trials / 100);
}

}  // namespace
}  // namespace tiaojia::ratings
