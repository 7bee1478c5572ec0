#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "arena/base/console.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/check/engine_check.hpp"
#include "arena/cli/entrants.hpp"
#include "arena/cli/print.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/process/sandbox.hpp"

namespace tiaojia::arena {
namespace {

using CheckJson = nlohmann::ordered_json;

void print_check_result(const CheckResult& result) {
  const bool passed = result.problem.empty();
  const char* mark = result.required ? (passed ? "ok" : "FAIL") : (passed ? "yes" : "no");
  print_format("  {:<5}{}{}{}\n", mark, result.name, passed ? "" : ": ", result.problem);
  // For an optional feature, show only the last lines.
  const std::size_t shown = result.required ? result.lines.size() : 3;
  for (std::size_t i = 0; i < result.lines.size(); ++i) {
    if (i + shown >= result.lines.size()) print_format("         {}\n", result.lines[i]);
  }
  std::fflush(stdout);
}

bool check_and_report(const EngineSettings& engine, const std::vector<PlayedVariant>& variants,
                      const EngineHost& host, bool json) {
  const std::string name = printable(engine.name);
  if (!json) print_format("{}: {}\nNeeded by the arena:\n", name, printable(engine.command_line()));
  int failures = 0;
  bool optional_begun = false;
  CheckJson checks = CheckJson::array();
  check_engine(engine, variants, host, [&](const CheckResult& result) {
    if (result.required && !result.problem.empty()) ++failures;
    checks.push_back({{"name", result.name},
                      {"required", result.required},
                      {"passed", result.problem.empty()},
                      {"problem", result.problem},
                      {"lines", result.lines}});
    if (json) return;
    if (!result.required && !std::exchange(optional_begun, true)) print_format("Optional:\n");
    print_check_result(result);
  });
  if (json) {
    const CheckJson line = {{"engine", engine.name}, {"passed", failures == 0}, {"checks", checks}};
    print_format("{}\n", line.dump(-1, ' ', false, CheckJson::error_handler_t::replace));
  } else if (failures == 0) {
    print_format("{} can play in the arena.\n", name);
  } else {
    print_format("{} fails {}.\n", name, counted(failures, "needed test"));
  }
  return failures == 0;
}

}  // namespace

void define_check_command(Command& command) {
  command.summary = "Test an engine against the protocol";
  command.example = "tiaojia-arena check -engine cmd=python3 arg=starter_bot.py sendmoves=true";
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    return flag.group == Flag::Group::players || flag.name == "startup-ms" ||
           flag.name == "ucinewgame-ms" || flag.name == "json" || flag.name == "sandbox";
  });
  command.flags.get_option("--json")->description("Print a JSON line for each engine");
  command.flags.get_option("--variant")
      ->description("The variants (default: those that it declares)");

  command.run = [&command, given] {
    if (command.flags.count("--db") > 0) warn("-db is ignored: a check stores nothing");
    RunSettings settings;
    apply_directives(settings, given());
    Entrants(settings).take_folders();
    const std::vector<EngineSettings> engines = players_of(settings);
    if (engines.empty()) throw UsageError("name the engine: -engine cmd=PROGRAM, or -engines DIR");
    std::vector<PlayedVariant> variants;
    if (!settings.variants.empty() || !settings.variant_files.empty()) {
      for (const VariantPtr& rules : variants_of(settings)) variants.emplace_back(rules);
    }
    for (const std::string& note : settings.notes) warn(note);
    const EngineHost host{.cancel = &catch_stop_signals(),
                          .startup_time = settings.session.startup_time,
                          .ready_time = settings.session.ready_time,
                          .dies_with_thread = true};
    const OrphanAdoption adoption;
    if (settings.session.sandbox) require_sandbox();
    bool all_passed = true;
    for (const EngineSettings& engine : engines) {
      all_passed = check_and_report(engine, variants, host, settings.session.json) && all_passed;
    }
    return all_passed ? 0 : 1;
  };
}

}  // namespace tiaojia::arena
