#pragma once

#include "arena/exam/question.hpp"
#include "arena/exam/task.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// A move, or a line of play with the player's last move in it. One of `value` and `fault` is set.
struct ExamAnswer {
  const Question* question = nullptr;
  std::string move{};
  std::optional<Value> value{};
  bool is_right = false;
  std::optional<EndReason> fault{};
  std::string detail{};      ///< Of the fault, or else the draw rule that took a win away.
  std::string moves{};       ///< Of a line.
  Position last_position{};  ///< Of a line: where the player was last asked.

  bool kept() const { return value && value->verdict == question->value().verdict; }
  /// How much longer a win has become; nothing if the value was not kept.
  std::optional<int> plies_lost() const {
    return kept() ? std::optional(value->plies - question->value().plies) : std::nullopt;
  }
  /// Of a win that was played out: "won", "mistake", the draw rule or the fault.
  std::string ending() const;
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
  /// Of the wins that were played out and won: how long they took, and would with perfect play.
  std::int64_t plies = 0;
  std::int64_t perfect_plies = 0;
};

/// The error is the longer arm of Wilson's interval, so a full score has one too.
Mark mark_of(const ExamAnswers& answers);

/// The answers of two players to the questions that both were asked.
std::vector<std::pair<const ExamAnswer*, const ExamAnswer*>> paired(const ExamAnswers& answers,
                                                                    const ExamAnswers& other);

/// Of two players' answers, question by question, with the longer arm of Agresti and
/// Min's interval.
Mark lead_of(const ExamAnswers& answers, const ExamAnswers& other);

struct KindMark {
  std::string group;  ///< "task", "balance" or "depth"; each sorts the questions its own way.
  std::string kind;
  Mark mark;
};
/// Of the kinds that have questions. Wins that are played out are sorted only by depth.
std::vector<KindMark> marks_by_kind(const ExamAnswers& answers, ExamTask task);

std::string_view name_of(Goal goal);

/// Faults come first, then the moves that lose most and soonest, then the slowest wins.
ExamAnswers wrong_answers(ExamAnswers answers);

}  // namespace tiaojia::arena
