// A match of two, game by game, and the verdict of a test on it.
//
// In a test, the player's own forfeits are losses, which can only count against H1. A pair in which
// the opponent forfeited is left out. That alone would flatter the player if the opponent tends to
// crash when it is ahead, so H1 must also hold with all of those games counted as lost.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ratings/evidence.hpp"
#include "ratings/sprt.hpp"

namespace tiaojia::ratings {

struct MatchGame : Observation {
  bool forfeited = false;  // by its loser
  std::int64_t variant = 0;
  std::int64_t pair = 0;  // shared with its partner; 0 if it has none
};

// From one player's side: the whole pairs or, while there is none, the games.
struct MatchTotals {
  std::vector<std::uint64_t> counts{0, 0, 0};  // by half points: five for pairs, three for games
  std::vector<double> evidence{0, 0, 0};       // what they are worth; for estimates and tests
  std::int64_t wins = 0;                       // of the games that `counts` holds
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t twice_drawn = 0;            // the pairs that were two draws
  std::int64_t replayed = 0;               // games left out as copies
  std::int64_t voided = 0;                 // games left out for a forfeit by the opponent
  std::array<std::int64_t, 2> forfeits{};  // the player's and the opponent's, counted or not

  bool in_pairs() const { return counts.size() == 5; }
  std::int64_t games() const { return wins + draws + losses; }
  std::int64_t samples() const { return games() / (in_pairs() ? 2 : 1); }
  // The games that `evidence` is worth. Copies that came by chance make it less than games().
  double effective_games() const;
};

struct Verdict {
  SprtDecision decision = SprtDecision::undecided;
  std::string_view stuck{};  // why more games will not decide the test; empty while they may

  bool is_final() const { return decision != SprtDecision::undecided || !stuck.empty(); }
  // "H0", "H1", "stuck" or "undecided".
  std::string_view name() const {
    if (decision != SprtDecision::undecided) return to_string(decision);
    return stuck.empty() ? "undecided" : "stuck";
  }
  // For a program that reports it: 3 if another was expected, and otherwise 1 if the test is stuck.
  int exit_status(std::optional<SprtDecision> expected) const {
    if (expected && decision != *expected) return 3;
    return stuck.empty() ? 0 : 1;
  }
};

class Match {
 public:
  explicit Match(const std::optional<SprtSettings>& test = std::nullopt);

  void add(const MatchGame& game);
  // The pair numbers that follow are those of another event.
  void begin_event() { first_halves_.clear(); }

  MatchTotals totals() const;
  // On the games so far. It is cheap enough to ask after every game. There must be a test.
  Verdict judge();

 private:
  using ByVariant = std::map<std::int64_t, Evidence>;

  // The samples of one size: single games, or pairs.
  struct Count {
    ByVariant played;
    std::optional<ByVariant> worst_case;  // kept from the opponent's first forfeit on
    std::int64_t voided = 0;
    // The samples since the amount of evidence last changed, and the voided ones among them.
    int idle = 0;
    int idle_voided = 0;
    double size_before_idle = 0;
  };

  void add_sample(std::span<const MatchGame> games, Count& count);
  const Count& shown() const { return in_pairs_ ? pairs_ : singles_; }
  std::vector<double> evidence_in(const ByVariant& variants) const;

  std::optional<SprtWatch> test_;
  std::optional<SprtWatch> worst_case_test_;
  std::unordered_map<std::int64_t, MatchGame> first_halves_;
  bool in_pairs_ = false;
  Count singles_;
  Count pairs_;
  std::int64_t games_ = 0;
  std::array<std::int64_t, 2> forfeits_{};
};

}  // namespace tiaojia::ratings
