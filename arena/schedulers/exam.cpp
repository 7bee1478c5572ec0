// An exam: each player has a sheet in each variant, which says what to ask it next. The suites are
// the event's books, and its rounds are the positions to ask.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "arena/base/unicode.hpp"
#include "arena/exam/exam_report.hpp"
#include "arena/exam/opponent.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view exam_kind = "exam";
constexpr std::string_view exam_suffix = "@exam";
constexpr std::size_t max_namesakes = 10;

/// An event's answers. A player's sheets are numbered consecutively, by variant. Adding players or
/// positions does not change existing numbers.
class AnswerFile {
 public:
  explicit AnswerFile(const EventSpec& event)
      : sheets_(event.players.size() * event.variants.size()) {}

  static std::int64_t number_of(std::size_t sheet, std::int64_t index) {
    return sheet * Prompt::max_index + index + 1;
  }
  /// Its sheet, and its index there.
  std::pair<std::size_t, std::int64_t> place_of(const AnswerRecord& answer) const {
    if (answer.number < 1 || answer.number >= number_of(sheets_.size(), 0))
      throw Damaged("an answer of an exam matches none of its questions");
    return {(answer.number - 1) / Prompt::max_index, (answer.number - 1) % Prompt::max_index};
  }

  /// False if an answer with that number is already there.
  bool add(const AnswerRecord& answer) {
    const auto [sheet, index] = place_of(answer);
    return sheets_[sheet].emplace(index, answer).second;
  }
  const Sheet::Answers& of(std::size_t sheet) const { return sheets_[sheet]; }

 private:
  std::vector<Sheet::Answers> sheets_;
};

class Exam : public Scheduler {
 public:
  Exam(EventRecord& record, History history) : Scheduler(record), history_(std::move(history)) {
    for (const EventVariant& variant : event.variants) {
      suites_.push_back(parse_suite(stored_rules(variant.definition), task_of(event.format),
                                    variant.book.suite, history_.book(variant.book)));
    }
    for (std::size_t sheet = 0; sheet < event.players.size() * suites_.size(); ++sheet) {
      if (player_of(sheet).retired) continue;
      sheets_[sheet] = sheet_for(sheet, event.rounds(), answers_);
      asking_.insert(sheet);
    }
  }

  void mark(AnswerRecord& answer) const override {
    const auto [sheet, index] = answers_.place_of(answer);
    sheets_.at(sheet)->mark(index, answer);
  }

  void add_answer(const AnswerRecord& answer) override {
    const auto [sheet, index] = answers_.place_of(answer);
    if (answer.player != player_of(sheet).id)
      throw Damaged("an answer of an exam is another player's");
    if (!answers_.add(answer) || !sheets_.contains(sheet)) return;
    sheets_[sheet]->take(index);
    asking_.insert(sheet);
  }

  /// Checks for the tables first, so that every answer can be marked.
  void advance() override {
    for (const auto& [number, sheet] : sheets_) {
      Suite& suite = suites_[number % suites_.size()];
      if (suite.task == ExamTask::moves || suite.tables || sheet->is_finished()) continue;
      suite.tables = std::make_shared<Tablebase>(suite.rules, event.session.table_folder);
      if (const std::string lack = lack_of_tables(*suite.rules, *suite.tables); !lack.empty())
        throw std::runtime_error("-tables: " + lack);
    }
  }

  std::vector<Job> next_jobs() override {
    for (; !asking_.empty(); asking_.erase(asking_.begin())) {
      const std::size_t sheet = *asking_.begin();
      if (auto prompt = sheets_[sheet]->next_prompt()) {
        return {{.number = AnswerFile::number_of(sheet, prompt->index),
                 .pair = prompt->index + 1,
                 .opening = prompt->opening,
                 .variant = static_cast<int>(sheet % suites_.size()),
                 .p1 = static_cast<int>(sheet / suites_.size()),
                 .moves = std::move(prompt->moves)}};
      }
    }
    return {};
  }

  std::int64_t planned_games(const Shard&) const override {
    std::int64_t questions = questions_left();
    for (std::size_t sheet = 0; sheet < event.players.size() * suites_.size(); ++sheet)
      questions += player_of(sheet).withdrawn ? 0 : std::ssize(answers_.of(sheet));
    return questions;
  }

  bool may_grow() const override {
    return suites_[0].task != ExamTask::moves && questions_left() > 0;
  }

  Summary summary(bool) const override {
    Summary summary;
    ExamResults exam = results(summary.warnings);
    if (exam.players.empty()) return summary;
    if (exam.task() != ExamTask::exploit) add_namesakes(exam);
    summary.text = event.session.json ? exam_json(exam) : exam_text(exam);
    return summary;
  }

  std::string page_json() const override {
    Words not_shown;
    return fmt::format(R"({{"exam": {}}})", exam_page_json(results(not_shown)));
  }

 private:
  const Participant& player_of(std::size_t sheet) const {
    return event.players[sheet / suites_.size()];
  }

  std::unique_ptr<Sheet> sheet_for(std::size_t sheet, std::int64_t positions,
                                   const AnswerFile& answers) const {
    return make_sheet(suites_[sheet % suites_.size()], static_cast<int>(positions),
                      answers.of(sheet));
  }

  std::int64_t questions_left() const {
    std::int64_t left = 0;
    for (const auto& [number, sheet] : sheets_)
      left += player_of(number).withdrawn ? 0 : sheet->questions_left();
    return left;
  }

  /// The player's results at the largest size of the exam that it has completed, if any.
  std::optional<Examinee> examinee(const EventSpec& exam, std::size_t player,
                                   const AnswerFile& answers) const {
    const Participant& participant = exam.players[player];
    Examinee found{.record = history_.player(participant.id), .is_retired = participant.retired};
    PlayerRecord& record = found.record;
    record.limits = participant.engine.search_limits_text();
    // A label that the user has changed or hidden stays as it is.
    if (record.name.ends_with(exam_suffix) && record.label.starts_with(record.name)) {
      record.label = record.name.substr(0, record.name.size() - exam_suffix.size());
      const auto before = std::count_if(
          exam.players.begin(), exam.players.begin() + player,
          [&](const Participant& other) { return other.engine.name == participant.engine.name; });
      if (before > 0) record.label += fmt::format("#{}", before + 1);
    }
    std::set<std::int64_t, std::greater<>> sizes;
    for (const Stage& stage : exam.stages) sizes.insert(stage.rounds);
    for (const std::int64_t size : sizes) {
      found.sheets.clear();
      while (found.sheets.size() < suites_.size()) {
        const auto sheet = sheet_for(player * suites_.size() + found.sheets.size(), size, answers);
        if (!sheet->is_finished()) break;
        found.sheets.push_back(sheet->result());
      }
      if (found.sheets.size() == suites_.size()) return found;
    }
    return std::nullopt;
  }

  /// The index of the first player in the group that joined last. Retired and withdrawn players at
  /// the end of the list are ignored.
  int first_newcomer() const {
    int last = static_cast<int>(event.players.size()) - 1;
    while (last > 0 && (event.players[last].retired || event.players[last].withdrawn)) --last;
    int first = 0;
    for (const Stage& stage : event.stages) first = stage.players <= last ? stage.players : first;
    return first;
  }

  /// A newcomer is compared with its earlier versions or, if it has none, with all earlier players.
  ExamResults results(Words& warnings) const {
    ExamResults exam{suites_, event.rounds()};
    const int first_new = first_newcomer();
    std::vector<const Examinee*> earlier;
    for (int index = 0; index < std::ssize(event.players); ++index) {
      const Participant& participant = event.players[index];
      if (participant.withdrawn) continue;
      auto found = examinee(event, index, answers_);
      if (!found && participant.retired)
        warnings.push_back(printable(participant.label) +
                           " was left unfinished, and has no score; name it again, or withdraw it");
      if (!found) continue;
      Examinee& player = exam.players.emplace_back(std::move(*found));
      if (index < first_new) earlier.push_back(&player);
      player.is_new = index >= first_new && !participant.retired;
      if (!player.is_new) continue;
      std::ranges::copy_if(earlier, std::back_inserter(player.earlier), [&](const Examinee* other) {
        return other->record.name == player.record.name;
      });
      if (player.earlier.empty()) player.earlier = earlier;
    }
    return exam;
  }

  bool has_same_questions(const EventRecord& other) const {
    const auto questions = [](const EventVariant& one) {
      return std::tie(one.id, one.book.digest);
    };
    return is_exam(other) && other.format.task == event.format.task &&
           std::ranges::equal(other.variants, event.variants, {}, questions, questions);
  }

  /// Lets a new checkpoint be compared across events: finds the latest players of the same name in
  /// earlier exams with the same questions.
  void add_namesakes(ExamResults& exam) const {
    if (first_newcomer() > 0) return;
    std::set<RowId> known;
    for (const Participant& player : event.players) known.insert(player.id);
    const std::vector<EventRecord> events = history_.events();
    for (auto other = events.rbegin(); other != events.rend(); ++other) {
      if (other->id >= event.id || !has_same_questions(*other)) continue;
      std::optional<AnswerFile> answers;
      for (std::size_t index = other->players.size(); index-- > 0;) {
        const Participant& namesake = other->players[index];
        const auto wants_it = [&](const Examinee& player) {
          return player.is_new && player.record.name == namesake.engine.name &&
                 player.earlier.size() < max_namesakes;
        };
        if (namesake.withdrawn || known.contains(namesake.id) ||
            std::ranges::none_of(exam.players, wants_it))
          continue;
        if (!answers) {
          answers.emplace(*other);
          history_.answers(other->id, [&](const AnswerRecord& answer) { answers->add(answer); });
        }
        auto found = examinee(*other, index, *answers);
        if (!found) continue;
        known.insert(namesake.id);
        exam.namesakes.emplace_back(std::move(*found)).event = other->name;
        for (Examinee& player : exam.players) {
          if (wants_it(player))
            player.earlier.insert(player.earlier.begin(), &exam.namesakes.back());
        }
      }
    }
  }

  History history_;
  std::vector<Suite> suites_;
  AnswerFile answers_{event};
  std::map<std::size_t, std::unique_ptr<Sheet>> sheets_;  ///< Of the players who are not retired.
  std::set<std::size_t> asking_;  ///< The sheets that may have questions to send.
};

std::int64_t exam_positions(const EventSpec& spec, std::optional<std::int64_t> asked) {
  const std::int64_t positions = rounds_or(spec, asked, default_positions(task_of(spec.format)));
  if (!spec.stages.empty() && positions < spec.rounds())
    throw RefusedChange(
        fmt::format("-positions was {} and cannot shrink to {}", spec.rounds(), positions));
  return positions;
}

}  // namespace

bool is_exam(const PlaySettings& play) { return play.format.kind == exam_kind; }

EventFormat exam_format() {
  return {.name = std::string(exam_kind),
          .title = "Exam",
          .command = "exam",
          .min_players = 1,
          .name_suffix = std::string(exam_suffix),
          .is_strict = true,
          .retires_players = true,
          .report = EventFormat::Report::nothing,
          .rounds = exam_positions,
          .scheduler = make_scheduler<Exam>};
}

}  // namespace tiaojia::arena
