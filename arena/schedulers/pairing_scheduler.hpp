#pragma once

#include <array>
#include <vector>

#include "arena/schedulers/scheduler.hpp"

namespace tiaojia::arena {

/// A scheduler that pairs the next matches after the current matches have ended. The games are
/// numbered in the order of the event's pairings.
class PairingScheduler : public Scheduler {
 public:
  explicit PairingScheduler(EventRecord& record);

  void add_game(const GameSummary& game) override;
  void advance() override;
  std::vector<Job> next_jobs() override;
  std::int64_t planned_games(const Shard& shard) const override;
  bool may_grow() const override { return !is_over_; }
  void hand_over(int replaced, int successor) override { copy_matches(replaced, successor, 0); }

 protected:
  struct Score {
    std::array<std::int64_t, 2> half_points{};
    std::int64_t games = 0;
  };

  /// None once the event is over.
  virtual std::vector<Match> next_matches() = 0;
  /// The number of future matches that are certain to be played.
  virtual std::int64_t matches_to_come() const { return 0; }
  /// Matches with the same number have the same openings.
  virtual std::int64_t openings_of(std::size_t match) const { return event.pairings[match].round; }

  std::int64_t games_per_match() const;
  int next_round() const;
  bool is_withdrawn(int player) const { return event.players.at(player).withdrawn; }
  /// Not a bye, nor a match of a withdrawn player.
  bool is_played(const Match& match) const;
  bool has_open_games() const { return open_games_ > 0; }
  const Score& score(std::size_t match) const { return scores_[match]; }
  void supersede(std::size_t match);
  /// Gives the replaced player's matches to the successor, from `first_round` on. False if there
  /// are none.
  bool copy_matches(int replaced, int successor, int first_round);
  /// For page_json(): each round's matches with their points, and who reached the next round.
  std::string rounds_json(const std::vector<int>& rounds_reached = {}) const;

 private:
  void take_in_new_matches();
  std::int64_t missing_games(std::size_t match) const;
  bool is_swapped(std::int64_t game) const;

  std::vector<Score> scores_;          ///< Of each match.
  std::vector<std::size_t> numbered_;  ///< The matches that are not byes.
  std::int64_t open_games_ = 0;
  std::int64_t next_pair_ = 1;
  bool is_over_ = false;
};

}  // namespace tiaojia::arena
