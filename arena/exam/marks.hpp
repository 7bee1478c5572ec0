#pragma once

#include "arena/exam/sitting.hpp"

namespace tiaojia::arena {

/// A share of the questions, with the half width of its 95% interval.
struct Mark {
  std::int64_t positions = 0;
  double score = 0;
  double error95 = 0;
  double random = 0;  ///< What random moves score on average.
};

/// The error is the longer arm of Wilson's interval, so a full score has one too.
Mark mark_of(const Sheet& sheet);

/// Of two sheets of one paper, question by question, with the longer arm of Agresti and Min's
/// interval.
Mark lead_of(const Sheet& sheet, const Sheet& other);

struct KindMark {
  std::string group;  ///< "task", "balance" or "depth"; each sorts the questions its own way.
  std::string kind;
  Mark mark;
};
/// Of the kinds that have questions.
std::vector<KindMark> marks_by_kind(const Sheet& sheet);

std::string_view name_of(ExamTask task);

/// Faults come first, then the moves that lose most and soonest, then the slowest wins.
Sheet wrong_answers(Sheet sheet);

}  // namespace tiaojia::arena
