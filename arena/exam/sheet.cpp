#include "arena/exam/sheet.hpp"

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/words.hpp"
#include "arena/exam/opponent.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

/// One move in each position, whose values the suite holds.
class MoveSheet : public Sheet {
 public:
  MoveSheet(const Suite& suite, int positions, const Answers& answers)
      : Sheet(suite, answers), positions_(std::min<int>(positions, suite.questions.size())) {
    for (int index = 0; index < positions_; ++index)
      ask({.index = index, .opening = index, .position = suite.questions[index].position});
  }

  SheetResult result() const override {
    SheetResult result;
    for (int index = 0; index < positions_; ++index)
      result.answers.push_back(mark_answer(suite().questions[index], answers().at(index)));
    return result;
  }

 private:
  void judge(const Prompt& prompt, Game&, AnswerRecord& answer) const override {
    answer.value =
        signed_plies(mark_answer(suite().questions[prompt.opening], answer).value.value());
  }

  void follow(const Prompt&, const AnswerRecord&) override {}

  int positions_;
};

}  // namespace

std::optional<Prompt> Sheet::next_prompt() {
  while (!unsent_.empty()) {
    const auto prompt = open_.find(unsent_.front());
    unsent_.pop_front();
    if (prompt != open_.end()) return prompt->second;
  }
  return std::nullopt;
}

void Sheet::mark(std::int64_t index, AnswerRecord& answer) const {
  if (answer.fault) return;
  const Prompt& prompt = open_.at(index);
  Game game = game_at(prompt.opening, prompt.moves);
  judge(prompt, game, answer);
}

void Sheet::take(std::int64_t index) {
  if (open_.contains(index)) answered_.push_back(index);
  follow_answered();
}

void Sheet::ask(Prompt prompt) {
  const std::int64_t index = prompt.index;
  (answers_.contains(index) ? answered_ : unsent_).push_back(index);
  open_.emplace(index, std::move(prompt));
}

Game Sheet::game_at(int opening, std::string_view moves) const {
  Game game(suite_.rules, suite_.task == ExamTask::exploit ? suite_.rules->start
                                                           : suite_.questions.at(opening).position);
  for (const std::string_view move : split_at(moves)) game.play(move);
  return game;
}

void Sheet::follow_answered() {
  for (; !answered_.empty(); answered_.pop_front()) {
    const Prompt prompt = std::move(open_.extract(answered_.front()).mapped());
    const AnswerRecord& answer = answers_.at(prompt.index);
    try {
      if (answer.position != to_fen(suite_.rules->board, prompt.position))
        throw Damaged("an answer of an exam does not match its question");
      follow(prompt, answer);
    } catch (const RulesError& error) {
      throw Damaged(std::string("an answer of an exam breaks the rules: ") + error.what());
    }
  }
}

std::unique_ptr<Sheet> make_sheet(const Suite& suite, int positions,
                                  const Sheet::Answers& answers) {
  auto sheet = suite.task == ExamTask::wins ? win_sheet(suite, positions, answers)
               : suite.task == ExamTask::exploit
                   ? exploit_sheet(suite, positions, answers)
                   : std::make_unique<MoveSheet>(suite, positions, answers);
  sheet->follow_answered();
  return sheet;
}

ExamAnswer end_of_line(const Prompt& prompt, const AnswerRecord& answer) {
  return {.move = answer.move,
          .value = answer.fault ? std::nullopt : std::optional(value_of_plies(answer.value)),
          .fault = answer.fault,
          .detail = answer.detail,
          .moves = joined_moves(prompt.moves, answer.fault ? "" : answer.move),
          .last_position = prompt.position};
}

}  // namespace tiaojia::arena
