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
  bool is_new = false;  ///< Whether it is among the players who joined last.
  /// The players that a new player is compared with, oldest first.
  std::vector<const Examinee*> earlier{};
  std::string event{};  ///< Set if the results come from another event.
};

struct ExamResults {
  const std::vector<Suite>& suites;
  std::int64_t positions = 0;  ///< The number of positions requested.
  std::deque<Examinee> players{};
  std::deque<Examinee> namesakes{};  ///< From other events.

  ExamTask task() const { return suites.front().task; }
};

/// docs/exam.md describes both formats.
std::string exam_text(const ExamResults& exam);
std::string exam_json(const ExamResults& exam);
/// The same JSON with only the wrong answers, the worst first. It omits `differences` and the error
/// output of players.
std::string exam_page_json(const ExamResults& exam);

}  // namespace tiaojia::arena
