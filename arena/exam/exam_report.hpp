#pragma once

#include "arena/exam/sitting.hpp"

namespace tiaojia::arena {

struct ExamResults {
  std::vector<PlayerRecord> players;
  std::vector<Paper> papers;
  std::vector<std::vector<Sheet>> sheets{};  ///< By paper, and then by player.
};

/// docs/benchmarking.md describes both.
std::string exam_text(const ExamResults& exam);
std::string exam_json(const ExamResults& exam);

}  // namespace tiaojia::arena
