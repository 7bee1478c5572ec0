#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "arena/exam/question.hpp"
#include "arena/exam/task.hpp"
#include "engine/solver/tablebase.hpp"

// Where questions come from. In every suite any first part is mixed like the whole.
namespace tiaojia::arena {

/// Papers quote it, so the files of a released version never change.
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
  std::string version{};  ///< Or the seed that it was drawn from.
  std::vector<Question> questions{};
  std::vector<FirstTurn> first_turns{};  ///< An exploit has these in place of questions.
  /// To mark new answers, in the tasks that play on.
  std::shared_ptr<const Tablebase> tables{};
};

/// As an event's book, in which each line starts with a FEN and a semicolon.
std::string suite_text(const Suite& suite);
Suite parse_suite(const VariantPtr& rules, ExamTask task, std::string version,
                  std::string_view text);

/// By the variant's rules, whatever its name. Empty if there is none.
std::vector<Question> builtin_suite(const Variant& variant);

/// From positions that are held out of training. A small game has fewer than are wanted. Throws
/// TableError.
std::vector<Question> draw_suite(const VariantPtr& variant, const Tablebase& tables, int wanted,
                                 std::uint64_t seed);

/// The won positions among them, from each depth by turns.
std::vector<Question> wins_among(const std::vector<Question>& questions);

/// Of each side that is not lost from the start. Throws TableError.
std::vector<Suite::FirstTurn> first_turns(const VariantPtr& variant, const Tablebase& tables);

}  // namespace tiaojia::arena
