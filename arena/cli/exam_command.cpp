#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <set>

#include "arena/audit/game_audit.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/print.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/exam/exam_report.hpp"
#include "arena/exam/suite.hpp"
#include "arena/process/affinity.hpp"
#include "arena/process/sandbox.hpp"
#include "arena/runner/engine_log.hpp"
#include "arena/tournament/lineup.hpp"

namespace tiaojia::arena {
namespace {

struct ExamRequest {
  std::string tables;
  std::optional<int> positions;
  bool list = false;
};

constexpr std::uint64_t usual_exam_seed = 1;

/// Throws if the variant has neither a built-in suite nor a table.
Paper paper_for(const PlayedVariant& variant, const ExamRequest& request, std::uint64_t seed) {
  const VariantPtr& rules = variant.rules();
  const int wanted = request.positions.value_or(usual_questions);
  Paper paper{variant, std::string(suite_version),
              request.tables.empty() ? builtin_suite(*rules) : std::vector<Question>()};
  if (paper.questions.empty()) {
    const Tablebase tables(rules, request.tables);
    if (const std::string lack = lack_of_table(tables, rules->start); !lack.empty())
      throw UsageError(fmt::format("{} has no {}exam: {}", rules->name,
                                   request.tables.empty() ? "built-in " : "", lack));
    paper = {variant, fmt::format("seed {}", seed), draw_suite(rules, tables, wanted, seed)};
    if (paper.questions.empty())
      throw UsageError(rules->name + " has no position in which most moves are wrong");
  }
  if (request.positions && std::ssize(paper.questions) < wanted)
    warn(fmt::format("the exam of {} has only {}", rules->name,
                     counted(std::ssize(paper.questions), "position")));
  if (std::ssize(paper.questions) > wanted) paper.questions.resize(wanted);
  return paper;
}

/// Leaves the plan only the variants that have one.
std::vector<Paper> papers_for(RunSettings& settings, const ExamRequest& request, EventPlan& plan) {
  const bool takes_all = std::ranges::any_of(
      settings.variants, [](const std::string& name) { return same_ignoring_case(name, "all"); });
  std::vector<Paper> papers;
  for (const PlannedVariant& variant : plan_variants(settings)) {
    try {
      papers.push_back(paper_for(variant.played, request, settings.seed.value_or(usual_exam_seed)));
      plan.variants.push_back(variant);
    } catch (const UsageError& lack) {
      if (!takes_all) throw std::runtime_error(lack.what());
      warn(lack.what());
    }
  }
  return papers;
}

/// Tries each. Those who can sit it become the plan's players.
std::vector<PlayerRecord> admit(const std::vector<EngineSettings>& engines, EventPlan& plan,
                                const SessionSettings& session, const HostMaker& make_host) {
  if (session.sandbox) require_sandbox();
  std::vector<PlayerRecord> players;
  for (std::size_t i = 0;
       const Preflight& trial : preflight(engines, plan, session.concurrency, make_host)) {
    const EngineSettings& engine = engines[i++];
    if (!trial.entrant) {
      const std::string failure =
          fmt::format("{} cannot play: {}", printable(engine.name), trial.failure);
      if (!session.skip_broken) throw std::runtime_error(failure);
      warn(failure);
      continue;
    }
    PlayerRecord player = player_record(*trial.entrant);
    const auto namesakes = std::ranges::count(players, player.name, &PlayerRecord::name);
    player.label = namesakes == 0 ? player.name : fmt::format("{}#{}", player.name, namesakes + 1);
    for (const std::string& remark : trial.remarks)
      warn(fmt::format("{} {}", printable(player.label), remark));
    player.limits = engine.search_limits_text();
    players.push_back(player);
    plan.players.push_back(*trial.entrant);
  }
  if (players.empty()) throw std::runtime_error("no player is left");
  const auto timed = [](const Entrant& player) { return player.engine.limits.timed(); };
  const std::string warning = crowding(session.concurrency, "positions");
  if (!warning.empty() && std::ranges::any_of(plan.players, timed)) warn(warning);
  return players;
}

std::vector<EngineSettings> candidates_of_exam(RunSettings& settings) {
  std::vector<EngineSettings> engines = players_of(settings);
  if (engines.empty()) throw UsageError("name the engine: -engine cmd=PROGRAM, or -engines DIR");
  for (EngineSettings& engine : engines) {
    refuse_outputs_in(engine, settings.session, {});
    engine.frozen_when_idle = settings.session.freeze_idle;
    if (!engine.search_limits_text().empty() || engine.limits.infinite_time) continue;
    engine.limits.move_time = std::chrono::milliseconds(100);
    warn(printable(engine.name) + " has no limit, so it gets st=0.1");
  }
  for (const std::string& note : settings.notes) warn(note);
  return engines;
}

/// An exam may take hours, so faults are named as they come, and a terminal shows how far it is.
class ExamProgress {
 public:
  explicit ExamProgress(const ExamResults& exam) : exam_(exam), faults_(exam.players.size()) {
    for (const Paper& paper : exam.papers) total_ += paper.questions.size() * exam.players.size();
  }

  void operator()(std::size_t player, const ExamAnswer& answer) {
    if (answer.fault && ++faults_[player] == 1) {
      warn(fmt::format("{} has its first fault, which counts as a wrong answer: {}: {}",
                       printable(exam_.players[player].label), name_of(*answer.fault),
                       answer.detail));
    }
    ++done_;
    if (on_terminal_ && 100 * done_ / total_ != 100 * (done_ - 1) / total_)
      std::fputs(done_ == total_ ? "    \r" : fmt::format("{:3}%\r", 100 * done_ / total_).c_str(),
                 stderr);
  }

 private:
  const ExamResults& exam_;
  std::vector<int> faults_;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
};

/// Fills in the sheets. A player that changes or cannot go on is left out, and then it is false.
bool examine(ExamResults& exam, const std::vector<Entrant>& entrants, const RunSettings& settings,
             const HostMaker& make_host) {
  std::vector<EngineSettings> engines;
  std::vector<FileWatch> watches;
  for (const Entrant& entrant : entrants) {
    engines.push_back(entrant.engine);
    watches.emplace_back(entrant);
  }
  const auto label = [&](std::size_t player) { return printable(exam.players[player].label); };
  std::set<std::size_t, std::greater<>> gone;
  const Invigilator invigilator{
      .check_player =
          [&](std::size_t player, bool starting) {
            if (const std::string change = watches[player].check(starting); !change.empty())
              warn(fmt::format(
                  "{}; unless {} writes it itself, its answers may be those of two players", change,
                  label(player)));
          },
      .on_answer = ExamProgress(exam),
      .on_leaving =
          [&](std::size_t player, const std::string& cause) {
            warn(fmt::format("{} cannot go on, and gets no score: {}", label(player), cause));
            gone.insert(player);
          }};
  exam.sheets = sit_exam(engines, exam.papers, settings.seed.value_or(usual_exam_seed),
                         settings.session.concurrency, make_host, invigilator);
  for (const std::size_t player : gone) {
    exam.players.erase(exam.players.begin() + player);
    for (std::vector<Sheet>& sheets : exam.sheets) sheets.erase(sheets.begin() + player);
  }
  if (exam.players.empty()) throw std::runtime_error("no player is left");
  return gone.empty();
}

int run_exam(RunSettings& settings, const ExamRequest& request) {
  const std::atomic<bool>& stop = catch_stop_signals();
  EventPlan plan;
  if (request.list) {
    const std::vector<Paper> papers = papers_for(settings, request, plan);
    if (papers.size() != 1 || !players_of(settings).empty() || settings.session.json)
      throw UsageError("-list takes one variant, and neither engines nor -json");
    print_output(questions_text(*papers[0].variant.rules(), papers[0].questions));
    return 0;
  }
  const std::vector<EngineSettings> engines = candidates_of_exam(settings);
  ExamResults exam{.players = {}, .papers = papers_for(settings, request, plan)};
  const SessionSettings& session = settings.session;
  const OrphanAdoption adoption;
  SideFile no_log({});
  const HostMaker make_host = engine_hosts(session, no_log, stop);
  exam.players = admit(engines, plan, session, make_host);
  const bool is_whole = examine(exam, plan.players, settings, make_host);
  print_output(session.json ? exam_json(exam) : exam_text(exam));
  return is_whole ? 0 : 1;
}

}  // namespace

void define_exam_command(Command& command) {
  command.summary = "Score engines on fixed positions whose true values are known";
  command.example =
      "tiaojia-arena exam -engine cmd=./bot sweep=nodes:100,1000,10000 -variant heshang";
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto taken = {"srand",       "concurrency", "skip-broken",   "sandbox",
                        "freeze-idle", "startup-ms",  "ucinewgame-ms", "json"};
    return flag.group == Flag::Group::players || std::ranges::count(taken, flag.name) > 0;
  });
  const auto request = std::make_shared<ExamRequest>();
  CLI::App& flags = command.flags;
  flags.add_option("--positions", request->positions, "How many in each variant (default 1000)")
      ->check(CLI::Range(1, 100'000).description(""));
  flags.add_option("--tables", request->tables, "Draw a fresh suite from these tables, by -srand")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
  flags.add_flag("--list", request->list, "Only print the positions, with the value of each move");
  flags.get_option("--srand")->description(
      "The seed of the engines and of a fresh suite (default 1)");
  flags.get_option("--concurrency")->description("Positions at a time (default 1)");
  flags.get_option("--json")->description("Print JSON, with every answer");
  command.run = [&command, given, request] {
    if (command.flags.count("--db") > 0) warn("-db is ignored: an exam stores nothing");
    RunSettings settings;
    apply_directives(settings, given());
    return run_exam(settings, *request);
  };
}

}  // namespace tiaojia::arena
