#include "arena/exam/marks.hpp"

#include <cmath>
#include <functional>

#include "arena/base/errors.hpp"
#include "ratings/elo.hpp"

namespace tiaojia::arena {

std::string ExamAnswer::ending() const {
  if (fault) return std::string(name_of(*fault));
  return is_right ? "won" : detail.empty() ? "mistake" : detail;
}

ExamAnswer mark_answer(const Question& question, const AnswerRecord& answer) {
  if (answer.fault) return {&question, answer.move, {}, false, answer.fault, answer.detail};
  const auto choice = std::ranges::find(question.choices, answer.move, &Question::Choice::move);
  if (choice == question.choices.end()) throw Damaged("an answer of an exam is not a legal move");
  return {&question, answer.move, choice->value,
          std::ranges::count(question.right_moves(), answer.move) > 0};
}

Mark mark_of(const ExamAnswers& answers) {
  const auto total = static_cast<double>(answers.size());
  Mark mark{std::ssize(answers), std::ranges::count_if(answers, &ExamAnswer::is_right) / total};
  for (const ExamAnswer& answer : answers) {
    mark.random += answer.question->chance() / total;
    if (!answer.is_right || answer.moves.empty()) continue;
    mark.plies += count_plies(answer.moves);
    mark.perfect_plies += answer.question->value().plies;
  }
  const double weight = ratings::z95 * ratings::z95 / total;
  const double centre = (mark.score + weight / 2) / (1 + weight);
  const double radius =
      std::sqrt(weight * mark.score * (1 - mark.score) + weight * weight / 4) / (1 + weight);
  mark.error95 = radius + std::abs(centre - mark.score);
  return mark;
}

std::vector<std::pair<const ExamAnswer*, const ExamAnswer*>> paired(const ExamAnswers& answers,
                                                                    const ExamAnswers& other) {
  std::vector<std::pair<const ExamAnswer*, const ExamAnswer*>> pairs;
  // Each player answered a prefix of each suite, so the shorter list is a subsequence of the longer
  // list.
  const bool is_longer = answers.size() > other.size();
  auto mine = answers.begin();
  for (auto theirs = other.begin(); mine != answers.end() && theirs != other.end();) {
    if (mine->question == theirs->question) {
      pairs.emplace_back(&*mine++, &*theirs++);
    } else {
      ++(is_longer ? mine : theirs);
    }
  }
  return pairs;
}

Mark lead_of(const ExamAnswers& answers, const ExamAnswers& other) {
  const auto pairs = paired(answers, other);
  double lead = 0;
  double differing = 0;
  for (const auto& [mine, theirs] : pairs) {
    if (mine->is_right == theirs->is_right) continue;
    lead += mine->is_right ? 1 : -1;
    ++differing;
  }
  const double padded = pairs.size() + 2.0;
  const double share = lead / pairs.size();
  const double radius = ratings::z95 * std::sqrt(differing + 1 - lead * lead / padded) / padded;
  return {std::ssize(pairs), share, radius + std::abs(lead / padded - share)};
}

std::string_view name_of(Goal goal) {
  constexpr std::array<std::string_view, 3> names = {"hold", "keep", "progress"};
  return names.at(static_cast<int>(goal));
}

std::vector<KindMark> marks_by_kind(const ExamAnswers& answers, ExamTask task) {
  std::vector<KindMark> marks;
  const auto add = [&](const char* group, std::string_view kind,
                       const std::function<bool(const Question&)>& holds) {
    if (task == ExamTask::wins && group != std::string_view("depth")) return;
    ExamAnswers part = answers;
    std::erase_if(part, [&](const ExamAnswer& answer) { return !holds(*answer.question); });
    if (!part.empty()) marks.push_back({group, std::string(kind), mark_of(part)});
  };
  for (const Goal goal : {Goal::hold, Goal::keep, Goal::progress})
    add("task", name_of(goal), [&](const Question& question) { return question.goal() == goal; });
  for (int rank = -1; const char* balance : {"behind", "level", "ahead", "far ahead"}) {
    add("balance", balance, [&](const Question& question) {
      const int lead = count(question.position.own) - count(question.position.enemy);
      return (lead >= 4 ? 2 : std::clamp(lead, -1, 1)) == rank;
    });
    ++rank;
  }
  for (int band = 0; band < depth_bands; ++band) {
    add("depth", "win in " + depth_band_text(band),
        [&](const Question& question) { return depth_band(question.value().plies) == band; });
  }
  return marks;
}

ExamAnswers wrong_answers(ExamAnswers answers) {
  std::erase_if(answers, [](const ExamAnswer& answer) { return answer.is_right; });
  std::ranges::stable_sort(answers, {}, [](const ExamAnswer& answer) {
    if (answer.fault) return std::pair(-3, 0);
    const Value best = answer.question->value();
    return std::pair(static_cast<int>(answer.value->verdict) - static_cast<int>(best.verdict),
                     answer.kept() ? -*answer.plies_lost() : answer.value->plies + best.plies);
  });
  return answers;
}

}  // namespace tiaojia::arena
