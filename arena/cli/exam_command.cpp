#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

#include "arena/base/console.hpp"
#include "arena/base/digest.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/event_request.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/exam/opponent.hpp"
#include "arena/exam/suite.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/runner/runner.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

struct ExamFlags {
  std::string task;
  std::string tables;
  std::optional<int> positions;
  bool list = false;
};

/// Makes each variant's suite, for a new exam or to extend a stored exam.
class SuiteChooser {
 public:
  /// Applies the flags to the settings. A flag that is not given keeps the stored exam's value.
  SuiteChooser(RunSettings& settings, const ExamFlags& flags, const std::filesystem::path& database)
      : settings_(settings), flags_(flags) {
    if (!settings.event.empty() && exists(database) && !is_empty(database)) {
      Store store(database, Store::Mode::existing);
      stored_ = store.event_named(settings.event);
      if (stored_ && (!is_exam(*stored_) || stored_->is_imported()))
        throw std::runtime_error(
            fmt::format("the event '{}' is not an exam. Give this run another -event name",
                        printable(settings.event)));
      for (std::size_t i = 0; stored_ && i < stored_->variants.size(); ++i)
        stored_books_.push_back(store.book(stored_->variants[i].book.digest));
    }
    std::string& task = settings.play.format.task;
    if (stored_) task = stored_->format.task;
    if (!flags.task.empty()) task = flags.task;
    settings.seed = settings.seed.value_or(stored_ ? stored_->seed : 1);
    settings.rounds = flags.positions;
    task_ = task_of(settings.play.format);
    wanted_ = flags.positions.value_or(stored_ ? stored_->rounds() : default_positions(task_));
    folder_ = flags.tables.empty() && stored_ ? stored_->session.table_folder
                                              : std::filesystem::path(flags.tables);
  }

  const std::filesystem::path& table_folder() const { return folder_; }
  int positions() const { return wanted_; }

  std::vector<Suite> suites() const {
    const bool takes_all = std::ranges::any_of(settings_.variants, [](const std::string& name) {
      return same_ignoring_case(name, "all");
    });
    std::vector<Suite> suites;
    for (const VariantPtr& rules : variants()) {
      try {
        suites.push_back(suite_for(rules));
      } catch (const UsageError& lack) {
        if (!takes_all) throw std::runtime_error(lack.what());
        warn(lack.what());
      }
    }
    return suites;
  }

 private:
  std::vector<VariantPtr> variants() const {
    if (!stored_ || settings_.names_variants()) return variants_of(settings_);
    std::vector<VariantPtr> stored;
    stored.reserve(stored_->variants.size());
    for (const EventVariant& variant : stored_->variants)
      stored.push_back(stored_rules(variant.definition));
    return stored;
  }

  /// Throws UsageError if the variant lacks a table that it needs.
  Suite suite_for(const VariantPtr& rules) const {
    Suite suite = stored_suite(rules);
    const Tablebase tables(rules, folder_);
    const auto require_tables = [&](const std::string& what) {
      const std::string lack = lack_of_tables(*rules, tables);
      require(lack.empty(), fmt::format("{} {}: {}", rules->name, what, lack));
    };
    // A stored exam needs the tables only if questions remain, so it checks for them later.
    if (task_ != ExamTask::moves && suite.version.empty() && !flags_.list)
      require_tables(fmt::format("needs -tables for -task {}", name_of(task_)));
    if (task_ == ExamTask::exploit) {
      if (!suite.version.empty()) return suite;
      suite.version = "start";
      suite.first_turns = first_turns(rules, tables);
      return suite;
    }
    if (suite.version.empty() && (task_ == ExamTask::wins || folder_.empty())) {
      suite.questions = of_task(builtin_suite(*rules));
      if (!suite.questions.empty()) suite.version = suite_version;
    }
    if (suite.version.empty() ||
        (suite.version != suite_version && wanted_ > stored_.value().rounds())) {
      require_tables(folder_.empty() ? "has no built-in exam" : "has no exam");
      draw_more(suite, tables);
    }
    if (flags_.positions && std::ssize(suite.questions) < wanted_)
      warn(fmt::format("the exam of {} has only {}", rules->name,
                       counted(std::ssize(suite.questions), "position")));
    return suite;
  }

  /// The stored suite, or one with an empty version if there is none. With -task moves, -tables
  /// asks for a new suite, so a stored built-in suite is not reused.
  Suite stored_suite(const VariantPtr& rules) const {
    const bool wants_fresh = task_ == ExamTask::moves && !flags_.tables.empty();
    for (std::size_t i = 0; i < stored_books_.size() && task_of(stored_->format) == task_; ++i) {
      const EventVariant& variant = stored_->variants[i];
      if (variant.name == rules->name &&
          variant.fingerprint == variant_record(*rules).fingerprint &&
          !(wants_fresh && variant.book.suite == suite_version))
        return parse_suite(rules, task_, variant.book.suite, stored_books_[i]);
    }
    return {rules, task_};
  }

  std::vector<Question> of_task(const std::vector<Question>& questions) const {
    return task_ == ExamTask::wins ? wins_among(questions) : questions;
  }

  /// A larger random sample does not start with the smaller one. So keep the existing questions,
  /// and append new ones.
  void draw_more(Suite& suite, const Tablebase& tables) const {
    const std::uint64_t seed = settings_.seed.value();
    std::set<std::uint64_t> known;
    for (const Question& question : suite.questions) known.insert(question.position.hash());
    const int drawn = task_ == ExamTask::wins ? 2 * wanted_ : wanted_;
    for (Question& question : of_task(draw_suite(suite.rules, tables, drawn, seed))) {
      if (std::ssize(suite.questions) < wanted_ && !known.contains(question.position.hash()))
        suite.questions.push_back(std::move(question));
    }
    suite.version = fmt::format("seed {}", seed);
    require(!suite.questions.empty(),
            fmt::format("{} has no {}position in which most moves are wrong", suite.rules->name,
                        task_ == ExamTask::wins ? "won " : ""));
  }

  const RunSettings& settings_;
  const ExamFlags& flags_;
  std::optional<EventRecord> stored_;
  Words stored_books_;  ///< By variant.
  ExamTask task_ = ExamTask::moves;
  int wanted_ = 0;
  std::filesystem::path folder_;
};

int run_exam(RunSettings& settings, const ExamFlags& flags, const std::string& database) {
  catch_stop_signals();
  const SuiteChooser chooser(settings, flags, database);
  if (flags.list) {
    require(task_of(settings.play.format) != ExamTask::exploit,
            "-list: the positions of -task exploit depend on the player's answers");
    std::vector<Suite> suites = chooser.suites();
    require(suites.size() == 1 && settings.engines.empty() && settings.engine_folders.empty() &&
                !settings.session.json,
            "-list takes one variant, and cannot be used with engines or -json");
    std::vector<Question>& questions = suites[0].questions;
    questions.resize(std::min<std::size_t>(questions.size(), chooser.positions()));
    print_output(suite_text(suites[0]));
    return 0;
  }
  settings.default_move_time = std::chrono::milliseconds(100);
  EventRequest request = request_of("exam", settings, database);
  request.spec.session.table_folder = chooser.table_folder();
  request.spec.variants.clear();
  for (const Suite& suite : chooser.suites()) {
    const std::string lines = suite_text(suite);
    request.spec.variants.push_back(
        {variant_record(*suite.rules), {}, {.digest = digest(lines), .suite = suite.version}});
    request.books[digest(lines)] = lines;
  }
  return run_event(std::move(request), database, input_files(settings));
}

}  // namespace

void define_exam_command(Command& command) {
  command.summary =
      "Score engines against perfect play: single moves, whole wins, or ways to beat them";
  command.example =
      "tiaojia-arena exam -engine cmd=./bot sweep=nodes:100,1000,10000 -variant heshang";
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto taken = {"event",         "srand",   "concurrency", "force-concurrency",
                        "skip-broken",   "sandbox", "freeze-idle", "startup-ms",
                        "ucinewgame-ms", "json",    "log",         "worker"};
    return flag.group == Flag::Group::players || std::ranges::count(taken, flag.name) > 0;
  });
  const auto exam = std::make_shared<ExamFlags>();
  CLI::App& flags = command.flags;
  flags
      .add_option(
          "--task", exam->task,
          "moves (default): one move in each position; wins: play won positions to the end; "
          "exploit: find the shortest ways to beat the engine")
      ->type_name("TASK")
      ->transform(
          CLI::IsMember(Words(exam_task_names.begin(), exam_task_names.end()), CLI::ignore_case)
              .description(""));
  flags
      .add_option("--positions", exam->positions,
                  "Positions per variant (default 1000, or 200 for -task wins)")
      ->check(CLI::Range(1, max_positions).description(""));
  flags
      .add_option("--tables", exam->tables,
                  "Solved tables. They play the opponent in -task wins and exploit. With -task "
                  "moves, a new suite is sampled from them, seeded by -srand")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
  flags.add_flag("--list", exam->list, "Only print the positions, with the value of each move");
  flags.get_option("--srand")->description(
      "The seed of the engines and of a new suite (default 1)");
  flags.get_option("--concurrency")->description("Positions at a time (default 1)");
  flags.get_option("--json")->description("Print JSON, with every answer");
  command.run = [&command, given, exam] {
    RunSettings settings;
    apply_directives(settings, given());
    return run_exam(settings, *exam, command.database);
  };
}

}  // namespace tiaojia::arena
