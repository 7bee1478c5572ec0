#pragma once

#include <array>
#include <span>
#include <vector>

#include "ratings/game.hpp"

namespace tiaojia::ratings {

// Games between two players, by who moved first: side 0 is the one with the lower number.
// Points are always those of the player who moved first.
struct SideScores {
  std::array<std::uint32_t, 2> games{};
  std::array<std::uint32_t, 2> half_points{};

  std::uint32_t total() const { return games[0] + games[1]; }
  bool first_scored(int side) const { return half_points[side] > 0; }
  bool second_scored(int side) const { return half_points[side] < 2 * games[side]; }
  bool low_scored() const { return first_scored(0) || second_scored(1); }
  bool high_scored() const { return first_scored(1) || second_scored(0); }
  // Points less those expected, if the first player's expected score is `expected`.
  double surplus(int side, double expected) const {
    return half_points[side] / 2.0 - games[side] * expected;
  }
};

// The counted games of two players in one variant.
struct Pairing {
  Index low = 0;
  Index high = 0;
  Index variant = 0;
  SideScores scores;
  float weight = 1;  // of each game; see Evidence
  std::uint32_t clusters_begin = 0;
  std::uint32_t clusters_end = 0;

  double weighted_games(int side) const { return double{weight} * scores.games[side]; }
};

// The games of a list, summed, without those that Evidence leaves out. A cluster is a set of games
// whose luck is shared: two games from one opening, or a single game.
struct Pairings {
  Pairings(std::span<const Game> games, Index players, Index variants);

  // The model's parameters are the players' ratings, then the variants' first-move advantages.
  Index parameter_count() const { return player_count + variant_count; }
  Index advantage_parameter(Index variant) const { return player_count + variant; }
  std::span<const SideScores> clusters_of(const Pairing& pairing) const {
    return std::span(clusters).subspan(pairing.clusters_begin,
                                       pairing.clusters_end - pairing.clusters_begin);
  }

  Index player_count = 0;
  Index variant_count = 0;
  std::vector<Pairing> all;  // sorted by low, high and variant
  std::vector<SideScores> clusters;
  std::uint64_t pair_count = 0;
  std::uint64_t copy_count = 0;  // games that repeat an earlier one
};

}  // namespace tiaojia::ratings
