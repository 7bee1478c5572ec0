// Seeded simulations: do the 95% intervals hold the true ratings 95 times in 100?
#include <gtest/gtest.h>

#include <cmath>
#include <iostream>
#include <random>

#include "ratings/elo.hpp"
#include "ratings/rating_list.hpp"

namespace tiaojia::ratings {
namespace {

struct Scenario {
  Index players;
  double draw_rate;  // among the games that their opening does not decide
};

struct Coverage {
  double covered = 0;      // the share of intervals that hold the true rating
  double width_ratio = 0;  // their mean width, over what the estimates' spread calls for
};

constexpr double decided_by_opening = 0.3;

class Simulation {
 public:
  explicit Simulation(Scenario scenario) : scenario_(scenario) {
    // As far apart as the draw rate comfortably allows.
    const double span = 200 * (1 - scenario.draw_rate);
    for (Index player = 0; player < scenario.players; ++player) {
      truth_.push_back(span * (static_cast<double>(player) / (scenario.players - 1) - 0.5));
    }
  }

  Coverage measure(int pairs_per_player, int runs) {
    double covered = 0;
    double widths = 0;
    double squared_misses = 0;
    for (int run = 0; run < runs; ++run) {
      const RatingList list(tournament(pairs_per_player), scenario_.players, 1);
      for (Index player = 0; player < scenario_.players; ++player) {
        const PlayerRating& rating = list.players()[player];
        const double miss = rating.elo - truth_[player];
        covered += std::abs(miss) <= rating.error95 ? 1 : 0;
        widths += rating.error95;
        squared_misses += miss * miss;
      }
    }
    const double count = runs * scenario_.players;
    const Coverage coverage{covered / count,
                            widths / count / (z95 * std::sqrt(squared_misses / count))};
    std::cout << scenario_.players << " players, draws " << scenario_.draw_rate << ", "
              << pairs_per_player << " pairs: covered " << coverage.covered << ", width ratio "
              << coverage.width_ratio << '\n';
    return coverage;
  }

 private:
  double uniform() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  // Decided pairs split their points, so the others carry the whole difference in strength.
  std::uint8_t play(Index first, Index second) {
    const double lead = expected_score(truth_[first] - truth_[second]) - 0.5;
    const double wins = 0.5 + lead / (1 - decided_by_opening) - scenario_.draw_rate / 2;
    const double luck = uniform();
    return luck < wins ? 2 : static_cast<int>(luck < wins + scenario_.draw_rate);
  }

  // Rounds of the circle method, in each of which every player has one pair.
  std::vector<Game> tournament(int rounds) {
    const Index circle = scenario_.players - 1;
    std::vector<Game> games;
    for (int round = 0; round < rounds; ++round) {
      for (Index table = 0; table < scenario_.players / 2; ++table) {
        const Index one = (round + table) % circle;
        const Index other = table == 0 ? circle : (round + circle - table) % circle;
        const bool decided = uniform() < decided_by_opening;
        const std::uint8_t forced = uniform() < 0.5 ? 2 : 0;
        const std::uint64_t opening = round + 1;
        games.push_back({one, other, 0, decided ? forced : play(one, other), opening});
        games.push_back({other, one, 0, decided ? forced : play(other, one), opening});
      }
    }
    return games;
  }

  Scenario scenario_;
  std::vector<double> truth_;
  std::mt19937_64 random_{20261};
};

class Intervals : public testing::TestWithParam<Scenario> {
 protected:
  // The two intervals of a match are one observation.
  static int runs() { return GetParam().players == 2 ? 1000 : 160; }
};

TEST_P(Intervals, CoverTheTruthInLongEvents) {
  const Coverage coverage = Simulation(GetParam()).measure(500, runs());
  EXPECT_GE(coverage.covered, 0.93);
  EXPECT_LE(coverage.covered, 0.97);
}

TEST_P(Intervals, AreSafeButNotIdleInShortEvents) {
  const Coverage coverage = Simulation(GetParam()).measure(10, runs());
  EXPECT_GE(coverage.covered, 0.90);
  EXPECT_LE(coverage.width_ratio, 1.5);
}

INSTANTIATE_TEST_SUITE_P(Simulated, Intervals,
                         testing::Values(Scenario{2, 0.4}, Scenario{2, 0.85}, Scenario{8, 0.4},
                                         Scenario{8, 0.85}));

}  // namespace
}  // namespace tiaojia::ratings
