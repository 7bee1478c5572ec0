#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ratings/game.hpp"

namespace tiaojia::ratings {

// Error bars need a dense matrix over the players: 800 MB at this limit.
inline constexpr Index max_players = 10'000;
inline constexpr Index max_variants = 500;
inline constexpr int max_anchor_elo = 10'000;
inline constexpr int max_advantage_elo = 2'000;

struct Anchor {
  Index player = 0;
  double elo = 0;
};

struct RatingOptions {
  std::vector<Anchor> anchors;
  // In Elo. Without it each variant's is fitted where the games allow, and is 0 elsewhere.
  std::optional<double> advantage;
};

// How a tier of players that is tied to the rest of its group only by shutouts stands.
enum class Bound {
  none,      // measured
  at_least,  // won every such game
  at_most,   // lost every such game
  between,   // won every game against some, and lost every game against others
};

// What a group's error bars measure the distance from.
enum class Reference { group_mean, main_tier_mean, anchors };

struct PlayerRating {
  double elo = 0;
  double error95 = 0;  // 0 for an anchor
  Index group = 0;     // ratings of different groups cannot be compared
  Index tier = 0;      // from 0 at the top of its group; distances within a tier are measured
  Bound bound = Bound::none;
  bool anchored = false;
  // The next player down in the group, and the likelihood of being stronger than that one.
  std::optional<Index> next;
  double los = 0;
};

struct Advantage {
  double elo = 0;
  double error95 = 0;
  bool fitted = false;
};

struct Difference {
  double elo = 0;
  double error95 = 0;
  double los = 0;
  bool bound = false;  // the players are in different tiers
};

class Covariance;

// The maximum-likelihood ratings of a set of games, with analytic error bars. Every number is
// finite whatever the results; docs/ratings.md gives the rules.
class RatingList {
 public:
  // Throws std::invalid_argument for input beyond the limits above.
  RatingList(std::span<const Game> games, Index players, Index variants,
             const RatingOptions& options = {});

  const std::vector<PlayerRating>& players() const { return players_; }
  // All players, best first; equals keep their order.
  const std::vector<Index>& ranking() const { return ranking_; }
  // By variant.
  const std::vector<Advantage>& advantages() const { return advantages_; }
  // By group, the largest first.
  const std::vector<Reference>& references() const { return references_; }
  std::uint64_t pair_count() const { return pair_count_; }
  // Games that repeat an earlier one.
  std::uint64_t copy_count() const { return copy_count_; }

  // How far `player` is ahead of `other`; nothing if they are in different groups.
  std::optional<Difference> difference(Index player, Index other) const;

 private:
  void rank_players();
  void find_errors(const std::vector<std::span<const Index>>& group_references);

  std::vector<PlayerRating> players_;
  std::vector<Index> ranking_;
  std::vector<Advantage> advantages_;
  std::vector<Reference> references_;
  std::uint64_t pair_count_ = 0;
  std::uint64_t copy_count_ = 0;
  std::shared_ptr<const Covariance> covariance_;
};

}  // namespace tiaojia::ratings
