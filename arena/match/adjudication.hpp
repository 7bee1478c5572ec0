#pragma once

#include <array>
#include <optional>
#include <string>

#include "arena/store/records.hpp"

namespace tiaojia::arena {

/// Counts here are in moves of two plies, as in chess.
struct AdjudicationSettings {
  struct Resign {
    int move_count = 1;
    int score = 0;
    bool two_sided = false;
  };
  struct Draw {
    int move_number = 0;
    int move_count = 1;
    int score = 0;
  };

  std::optional<Resign> resign{};
  std::optional<Draw> draw{};
  int max_moves = 0;
};

struct Ruling {
  GameResult result;
  std::string detail;
};

/// Ends one game early. The referee consults it after each move that leaves the game open.
class Adjudicator {
 public:
  explicit Adjudicator(const AdjudicationSettings& settings) : settings_(settings) {}

  /// `mover` is 0 for player 1; `ply` is that of the position reached.
  std::optional<Ruling> after_move(int mover, const MoveStats& stats, int ply);

 private:
  std::optional<Ruling> by_resignation(int mover, std::optional<std::int64_t> score);
  std::optional<Ruling> by_level_scores(std::optional<std::int64_t> score, int ply);

  AdjudicationSettings settings_;
  int plies_played_ = 0;
  int level_plies_ = 0;
  std::array<int, 2> losing_moves_{};
  std::array<int, 2> winning_moves_{};
};

}  // namespace tiaojia::arena
