#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// One game, or one question of an exam. Players and variants are indexes into `spec`.
struct Job {
  static constexpr int nobody = -1;

  // A scheduler sets these.
  std::int64_t number = 0;   ///< From 1.
  std::int64_t pair = 0;     ///< From 1. A question's is the same for every player.
  std::int64_t round = 0;    ///< From 1.
  std::int64_t opening = 0;  ///< From 0; the same for every pairing.
  int variant = 0;
  int p1 = 0;
  int p2 = nobody;                       ///< Without an opponent, p1 is asked for one move.
  std::array<NamedValues, 2> options{};  ///< For this game alone: player 1's, and player 2's.
  std::string moves{};                   ///< For a question: the moves from its opening.

  // The runner adds these, so that a worker needs nothing else.
  std::shared_ptr<const EventSpec> spec{};
  std::string book_line{};  ///< Empty for a random opening.
  /// Only this many of the first players can lose by forfeit. A forfeit by any other player leaves
  /// the game unplayed.
  int answerable_players = max_players;

  bool is_question() const { return p2 == nobody; }
};

/// What came of a job. If it stays unplayed, it has neither a game nor an answer.
struct JobResult {
  Job job;
  std::optional<GameRecord> game{};
  std::optional<AnswerRecord> answer{};
  int broken_player = Job::nobody;  ///< The player whose failure left the job unplayed.
  std::string failure{};            ///< Why it stays unplayed.
  std::vector<std::string> warnings{};
};

}  // namespace tiaojia::arena
