#pragma once

#include "arena/exam/question.hpp"
#include "arena/match/engine.hpp"

namespace tiaojia::arena {

/// One variant's questions.
struct Paper {
  PlayedVariant variant;
  std::string suite;  ///< Its version, or the seed that it was drawn from.
  std::vector<Question> questions;
};

/// One of `value` and `fault` is set.
struct ExamAnswer {
  const Question* question = nullptr;
  std::string move{};
  std::optional<Value> value{};
  bool is_right = false;
  std::optional<EndReason> fault{};  ///< As it would have forfeited a game.
  std::string detail{};

  bool kept() const { return value && value->verdict == question->value().verdict; }
  /// How much longer a win has become; nothing if the value was not kept.
  std::optional<int> plies_lost() const {
    return kept() ? std::optional(value->plies - question->value().plies) : std::nullopt;
  }
};

/// One player's answers to a paper, in its order.
using Sheet = std::vector<ExamAnswer>;

/// What goes on beside an exam. Each is called by one thread at a time.
struct Invigilator {
  /// Before each question. Throws LaunchError if the player is no longer the one that entered.
  std::function<void(std::size_t player, bool starting)> check_player;
  std::function<void(std::size_t player, const ExamAnswer&)> on_answer;
  /// For a player that cannot be started again. It is asked no more, and its sheets are not whole.
  std::function<void(std::size_t player, const std::string& cause)> on_leaving;
};

/// By paper, and then by player. Each question is a new game with a seed of its own, so the order
/// and the concurrency change no answer.
std::vector<std::vector<Sheet>> sit_exam(const std::vector<EngineSettings>& players,
                                         const std::vector<Paper>& papers, std::uint64_t seed,
                                         int concurrency, const HostMaker& make_host,
                                         const Invigilator& invigilator);

}  // namespace tiaojia::arena
