#pragma once

#include "arena/exam/question.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// One of `value` and `fault` is set.
struct ExamAnswer {
  const Question* question = nullptr;
  std::string move{};
  std::optional<Value> value{};
  bool is_right = false;
  std::optional<EndReason> fault{};
  std::string detail{};

  bool kept() const { return value && value->verdict == question->value().verdict; }
  /// How much longer a win has become; nothing if the value was not kept.
  std::optional<int> plies_lost() const {
    return kept() ? std::optional(value->plies - question->value().plies) : std::nullopt;
  }
};

/// One player's answers to a suite, in its order.
using ExamAnswers = std::vector<ExamAnswer>;

/// The question must outlive it. Throws Damaged if the move is none of the question's.
ExamAnswer mark_answer(const Question& question, const AnswerRecord& answer);

/// A share of the questions, with the half width of its 95% interval.
struct Mark {
  std::int64_t positions = 0;
  double score = 0;
  double error95 = 0;
  double random = 0;  ///< What random moves score on average.
};

/// The error is the longer arm of Wilson's interval, so a full score has one too.
Mark mark_of(const ExamAnswers& answers);

/// Of two players' answers to one suite, question by question, with the longer arm of Agresti and
/// Min's interval.
Mark lead_of(const ExamAnswers& answers, const ExamAnswers& other);

struct KindMark {
  std::string group;  ///< "task", "balance" or "depth"; each sorts the questions its own way.
  std::string kind;
  Mark mark;
};
/// Of the kinds that have questions.
std::vector<KindMark> marks_by_kind(const ExamAnswers& answers);

std::string_view name_of(ExamTask task);

/// Faults come first, then the moves that lose most and soonest, then the slowest wins.
ExamAnswers wrong_answers(ExamAnswers answers);

}  // namespace tiaojia::arena
