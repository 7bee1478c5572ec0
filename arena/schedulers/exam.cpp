// An exam: each player is asked for a move in the first positions of each variant's suite. The
// suites are the event's books, and its rounds are the positions to ask.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "arena/base/words.hpp"
#include "arena/exam/exam_report.hpp"
#include "arena/exam/suite.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view exam_suffix = "@exam";

class Exam : public Scheduler {
 public:
  Exam(EventRecord& record, History history) : Scheduler(record), history_(std::move(history)) {}

  void add_answer(const AnswerRecord& answer) override { answers_[answer.number] = answer; }

  std::vector<Job> next_jobs() override {
    const int variants = static_cast<int>(event.variants.size());
    for (; next_.p1 < std::ssize(event.players); ++next_.p1, next_.variant = 0) {
      for (; next_.variant < variants; ++next_.variant, next_.opening = 0) {
        if (next_.opening == positions(next_.variant)) continue;
        Job job = next_;
        job.number = job.pair = number_of(job.p1, job.variant, next_.opening++);
        return {job};
      }
    }
    return {};
  }

  std::int64_t planned_games(const Shard&) const override {
    std::int64_t questions = 0;
    for (int variant = 0; variant < std::ssize(event.variants); ++variant)
      questions += positions(variant);
    return questions * std::ranges::count(event.players, false, &Participant::withdrawn);
  }

  /// Only a player who has answered everything gets a score.
  Summary summary(bool) const override {
    ExamResults exam;
    for (int variant = 0; const EventVariant& given : event.variants) {
      const VariantPtr rules = stored_rules(given.definition);
      exam.suites.push_back(
          {rules, given.book.suite, parse_questions(*rules, history_.book(given.book))});
      exam.suites.back().questions.resize(positions(variant++));
    }
    exam.answers.resize(exam.suites.size());
    std::map<std::string, int> namesakes;
    for (int index = 0; index < std::ssize(event.players); ++index) {
      const Participant& participant = event.players[index];
      PlayerRecord player = history_.player(participant.id);
      player.label = player.name.substr(0, player.name.size() - exam_suffix.size());
      if (const int nth = ++namesakes[player.label]; nth > 1)
        player.label += fmt::format("#{}", nth);
      player.limits = participant.engine.search_limits_text();
      if (!participant.withdrawn && add_answers_of(index, exam)) exam.players.push_back(player);
    }
    if (exam.players.empty()) return {};
    return {.text = event.session.json ? exam_json(exam) : exam_text(exam)};
  }

 private:
  std::int64_t positions(int variant) const {
    return std::min(event.rounds(), event.variants[variant].book.size);
  }

  /// More players or more positions change no number.
  std::int64_t number_of(int player, int variant, std::int64_t position) const {
    return (player * std::ssize(event.variants) + variant) * max_questions + position + 1;
  }

  bool add_answers_of(int player, ExamResults& exam) const {
    std::vector<ExamAnswers> marked(exam.suites.size());
    for (int variant = 0; variant < std::ssize(exam.suites); ++variant) {
      const Suite& suite = exam.suites[variant];
      for (const Question& question : suite.questions) {
        const auto answer = answers_.find(number_of(player, variant, std::ssize(marked[variant])));
        if (answer == answers_.end()) return false;
        marked[variant].push_back(mark_answer(question, answer->second));
      }
    }
    for (std::size_t i = 0; i < marked.size(); ++i) exam.answers[i].push_back(std::move(marked[i]));
    return true;
  }

  History history_;
  Job next_;
  std::map<std::int64_t, AnswerRecord> answers_;
};

}  // namespace

EventFormat exam_format() {
  return {.name = "exam",
          .title = "Exam",
          .command = "exam",
          .min_players = 1,
          .name_suffix = std::string(exam_suffix),
          .is_strict = true,
          .report = EventFormat::Report::nothing,
          .rounds = [](const EventSpec& spec,
                       auto asked) { return rounds_or(spec, asked, default_questions); },
          .scheduler = make_scheduler<Exam>};
}

}  // namespace tiaojia::arena
