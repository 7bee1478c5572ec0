#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "arena/base/console.hpp"
#include "arena/base/digest.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/event_request.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/exam/suite.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/runner/runner.hpp"
#include "engine/solver/game_audit.hpp"

namespace tiaojia::arena {
namespace {

struct ExamFlags {
  std::string tables;
  std::optional<int> positions;
  bool list = false;
};

/// Throws UsageError if the variant has neither a built-in suite nor a table.
Suite suite_for(const VariantPtr& rules, const ExamFlags& flags, std::uint64_t seed) {
  const int wanted = flags.positions.value_or(default_questions);
  Suite suite{rules, std::string(suite_version),
              flags.tables.empty() ? builtin_suite(*rules) : std::vector<Question>()};
  if (suite.questions.empty()) {
    const Tablebase tables(rules, flags.tables);
    if (const std::string lack = lack_of_table(tables, rules->start); !lack.empty())
      throw UsageError(fmt::format("{} has no {}exam: {}", rules->name,
                                   flags.tables.empty() ? "built-in " : "", lack));
    suite = {rules, fmt::format("seed {}", seed), draw_suite(rules, tables, wanted, seed)};
    require(!suite.questions.empty(),
            rules->name + " has no position in which most moves are wrong");
  }
  if (flags.positions && std::ssize(suite.questions) < wanted)
    warn(fmt::format("the exam of {} has only {}", rules->name,
                     counted(std::ssize(suite.questions), "position")));
  return suite;
}

std::vector<Suite> suites_for(RunSettings& settings, const ExamFlags& flags) {
  const bool takes_all = std::ranges::any_of(
      settings.variants, [](const std::string& name) { return same_ignoring_case(name, "all"); });
  std::vector<Suite> suites;
  for (const VariantPtr& rules : variants_of(settings)) {
    try {
      suites.push_back(suite_for(rules, flags, *settings.seed));
    } catch (const UsageError& lack) {
      if (!takes_all) throw std::runtime_error(lack.what());
      warn(lack.what());
    }
  }
  return suites;
}

int run_exam(RunSettings& settings, const ExamFlags& flags, const std::string& database) {
  catch_stop_signals();
  settings.seed = settings.seed.value_or(1);
  settings.rounds = flags.positions;
  if (flags.list) {
    std::vector<Suite> suites = suites_for(settings, flags);
    require(suites.size() == 1 && settings.engines.empty() && settings.engine_folders.empty() &&
                !settings.session.json,
            "-list takes one variant, and neither engines nor -json");
    std::vector<Question>& questions = suites[0].questions;
    questions.resize(
        std::min<std::size_t>(questions.size(), flags.positions.value_or(max_questions)));
    print_output(questions_text(*suites[0].rules, questions));
    return 0;
  }
  settings.default_move_time = std::chrono::milliseconds(100);
  EventRequest request = request_of("exam", settings, database);
  request.spec.variants.clear();
  for (const Suite& suite : suites_for(settings, flags)) {
    const std::string lines = questions_text(*suite.rules, suite.questions);
    request.spec.variants.push_back(
        {variant_record(*suite.rules), {}, {.digest = digest(lines), .suite = suite.version}});
    request.books[digest(lines)] = lines;
  }
  return run_event(std::move(request), database, input_files(settings));
}

}  // namespace

void define_exam_command(Command& command) {
  command.summary = "Score engines on fixed positions whose true values are known";
  command.example =
      "tiaojia-arena exam -engine cmd=./bot sweep=nodes:100,1000,10000 -variant heshang";
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto taken = {"event",         "srand",   "concurrency", "force-concurrency",
                        "skip-broken",   "sandbox", "freeze-idle", "startup-ms",
                        "ucinewgame-ms", "json",    "log"};
    return flag.group == Flag::Group::players || std::ranges::count(taken, flag.name) > 0;
  });
  const auto exam = std::make_shared<ExamFlags>();
  CLI::App& flags = command.flags;
  flags.add_option("--positions", exam->positions, "How many in each variant (default 1000)")
      ->check(CLI::Range(1, max_questions).description(""));
  flags.add_option("--tables", exam->tables, "Draw a fresh suite from these tables, by -srand")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
  flags.add_flag("--list", exam->list, "Only print the positions, with the value of each move");
  flags.get_option("--srand")->description(
      "The seed of the engines and of a fresh suite (default 1)");
  flags.get_option("--concurrency")->description("Positions at a time (default 1)");
  flags.get_option("--json")->description("Print JSON, with every answer");
  command.run = [&command, given, exam] {
    RunSettings settings;
    apply_directives(settings, given());
    return run_exam(settings, *exam, command.database);
  };
}

}  // namespace tiaojia::arena
