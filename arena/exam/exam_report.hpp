#pragma once

#include <deque>
#include <string>
#include <vector>

#include "arena/exam/sheet.hpp"

namespace tiaojia::arena {

/// A player who has a result in every variant.
struct Examinee {
  PlayerRecord record{};
  std::vector<SheetResult> sheets{};  ///< By suite.
  bool is_retired = false;
  bool is_new = false;  ///< It is of the latest to join.
  /// Those that a new one is compared with, the latest last.
  std::vector<const Examinee*> earlier{};
  std::string event{};  ///< If its results are those of another.
};

struct ExamResults {
  const std::vector<Suite>& suites;
  std::int64_t positions = 0;  ///< As many as were asked for.
  std::deque<Examinee> players{};
  std::deque<Examinee> namesakes{};  ///< From other events.

  ExamTask task() const { return suites.front().task; }
};

/// docs/benchmarking.md describes both.
std::string exam_text(const ExamResults& exam);
std::string exam_json(const ExamResults& exam);
/// The same JSON with only the wrong answers, the worst first. It lacks `differences`, and what
/// players wrote when they failed.
std::string exam_page_json(const ExamResults& exam);

}  // namespace tiaojia::arena
