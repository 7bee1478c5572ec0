#pragma once

#include "arena/exam/marks.hpp"
#include "arena/exam/suite.hpp"

namespace tiaojia::arena {

struct ExamResults {
  std::vector<PlayerRecord> players{};
  std::vector<Suite> suites{};
  std::vector<std::vector<ExamAnswers>> answers{};  ///< By suite, and then by player.
};

/// docs/benchmarking.md describes both.
std::string exam_text(const ExamResults& exam);
std::string exam_json(const ExamResults& exam);

}  // namespace tiaojia::arena
