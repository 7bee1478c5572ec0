#pragma once

#include "arena/exam/question.hpp"
#include "arena/exam/task.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// One move, or a line of play and the player's last move. Either `value` or `fault` is set.
struct ExamAnswer {
  const Question* question = nullptr;
  std::string move{};
  std::optional<Value> value{};
  bool is_right = false;
  std::optional<EndReason> fault{};
  std::string detail{};      ///< The cause of the fault, or else the draw rule that spoiled a win.
  std::string moves{};       ///< For a line: its moves.
  Position last_position{};  ///< For a line: the last position that the player was asked.

  bool kept() const { return value && value->verdict == question->value().verdict; }
  /// How much longer a win has become; nothing if the value was not kept.
  std::optional<int> plies_lost() const {
    return kept() ? std::optional(value->plies - question->value().plies) : std::nullopt;
  }
  /// For a win that was played out: "won", "mistake", the draw rule or the fault.
  std::string ending() const;
};

/// One player's answers to a suite, in its order.
using ExamAnswers = std::vector<ExamAnswer>;

/// The question must outlive the result. Throws Damaged if the move is not legal.
ExamAnswer mark_answer(const Question& question, const AnswerRecord& answer);

/// A share of the questions, with the half width of its 95% interval.
struct Mark {
  std::int64_t positions = 0;
  double score = 0;
  double error95 = 0;
  double random = 0;  ///< What random moves score on average.
  /// For the games won in the `wins` task: their total plies, and the total with perfect play.
  std::int64_t plies = 0;
  std::int64_t perfect_plies = 0;
};

/// The error is the longer arm of Wilson's interval, so a full score has one too.
Mark mark_of(const ExamAnswers& answers);

/// The answers of two players to the questions that both were asked.
std::vector<std::pair<const ExamAnswer*, const ExamAnswer*>> paired(const ExamAnswers& answers,
                                                                    const ExamAnswers& other);

/// The score difference over the questions that both players answered. The error is the longer arm
/// of Agresti and Min's interval.
Mark lead_of(const ExamAnswers& answers, const ExamAnswers& other);

struct KindMark {
  std::string group;  ///< "task", "balance" or "depth": a way to classify the questions.
  std::string kind;
  Mark mark;
};
/// Omits kinds without questions. The `wins` task is grouped only by depth.
std::vector<KindMark> marks_by_kind(const ExamAnswers& answers, ExamTask task);

std::string_view name_of(Goal goal);

/// Faults come first, then the moves that lose most and soonest, then the slowest wins.
ExamAnswers wrong_answers(ExamAnswers answers);

}  // namespace tiaojia::arena
