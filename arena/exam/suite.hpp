#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "arena/exam/question.hpp"
#include "arena/exam/task.hpp"
#include "engine/solver/tablebase.hpp"

// The source of an exam's questions. Any prefix of a suite has the same mix as the whole suite.
namespace tiaojia::arena {

/// Published scores name this version, so the files of a released version must never change.
inline constexpr std::string_view suite_version = "1";

/// What one variant's exam starts from.
struct Suite {
  /// The opponent's safe moves from the start, up to the player's first turn.
  struct FirstTurn {
    Side side;  ///< The player's.
    std::string moves;
  };

  VariantPtr rules;
  ExamTask task = ExamTask::moves;
  std::string version{};  ///< The shipped suite's version, or the seed of a sampled suite.
  std::vector<Question> questions{};
  std::vector<FirstTurn> first_turns{};  ///< An exploit has these in place of questions.
  /// For marking new answers in the `wins` and `exploit` tasks.
  std::shared_ptr<const Tablebase> tables{};
};

/// The suite in the form of an event's book: each line starts with a FEN and a semicolon.
std::string suite_text(const Suite& suite);
Suite parse_suite(const VariantPtr& rules, ExamTask task, std::string version,
                  std::string_view text);

/// Finds the shipped suite by the variant's rules, not its name. Empty if there is none.
std::vector<Question> builtin_suite(const Variant& variant);

/// Samples positions that are held out of training. A small game may have fewer than `wanted`.
/// Throws TableError.
std::vector<Question> draw_suite(const VariantPtr& variant, const Tablebase& tables, int wanted,
                                 std::uint64_t seed);

/// The won positions among the questions, taken from each depth band in turn.
std::vector<Question> wins_among(const std::vector<Question>& questions);

/// The first turns of each side that is not lost from the start. Throws TableError.
std::vector<Suite::FirstTurn> first_turns(const VariantPtr& variant, const Tablebase& tables);

}  // namespace tiaojia::arena
