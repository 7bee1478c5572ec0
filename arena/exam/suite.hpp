#pragma once

#include "arena/exam/question.hpp"
#include "engine/solver/tablebase.hpp"

// Where questions come from. In both kinds of suite any first part is mixed like the whole.
namespace tiaojia::arena {

/// Papers quote it, so the files of a released version never change.
inline constexpr std::string_view suite_version = "1";
inline constexpr int default_questions = 1000;
inline constexpr int max_questions = 100'000;

/// One variant's questions.
struct Suite {
  VariantPtr rules;
  std::string version;  ///< Or the seed that it was drawn from.
  std::vector<Question> questions;
};

/// By the variant's rules, whatever its name. Empty if there is none.
std::vector<Question> builtin_suite(const Variant& variant);

/// From positions that are held out of training. A small game has fewer than are wanted. Throws
/// TableError.
std::vector<Question> draw_suite(const VariantPtr& variant, const Tablebase& tables, int wanted,
                                 std::uint64_t seed);

}  // namespace tiaojia::arena
