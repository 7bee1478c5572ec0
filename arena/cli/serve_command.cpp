#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <memory>

#include "arena/base/console.hpp"
#include "arena/base/signals.hpp"
#include "arena/cli/entrants.hpp"
#include "arena/cli/print.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/web/request_guard.hpp"
#include "arena/web/serve.hpp"
#include "engine/rules/catalog.hpp"

namespace tiaojia::arena {
namespace {

/// Finds the engine. Prefers the one beside this program to any other on the PATH.
std::optional<std::string> own_engine_program() {
  std::error_code ignored;
  const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  try {
    return find_program("tiaojia", folder, folder);
  } catch (const LaunchError&) {
    return {};
  }
}

void choose_served_engines(ServeSettings& served, RunSettings& given) {
  if (given.engines.empty() && given.engine_folders.empty()) {
    const auto program = own_engine_program();
    if (!program) {
      given.notes.emplace_back("the engine tiaojia was not found; name one with -engine cmd=PATH");
      return;
    }
    given.engines.push_back({"engine", {"cmd=" + *program, "name=Tiaojia"}});
  }
  Entrants(given).take_folders();
  served.engines = players_of(given);
}

void choose_served_variants(ServeSettings& served, RunSettings& given) {
  const bool all = given.variants.empty();
  served.first_variant = variants_of(given).front()->name;
  if (all) given.variants = {"all"};
  for (const VariantPtr& rules : variants_of(given)) served.variants.emplace_back(rules);
}

}  // namespace

void define_serve_command(Command& command) {
  command.summary = "Serve a page on which to play the games and look at results";
  command.example =
      "tiaojia-arena serve\n"
      "tiaojia-arena serve -db results.db -tables tables -engine cmd=./mybot -engine cmd=tiaojia";
  const auto served = std::make_shared<ServeSettings>();
  const auto directives = declare_run_flags(command, [](const Flag& flag) {
    return flag.group == Flag::Group::players || flag.name == "startup-ms";
  });
  CLI::App& flags = command.flags;
  flags.get_option("--variant")->description("The variants on offer (default: all)");
  flags.add_option("--tables", served->tables, "Solved tables, to show the true value of moves")
      ->type_name("DIR");
  flags
      .add_option("--port", served->port,
                  "The port to listen on, or 0 for any free port (default 8642)")
      ->check(CLI::Range(0, 65535));
  flags.add_option("--host", served->address, "The address to listen on (default 127.0.0.1)")
      ->type_name("ADDRESS");
  flags.add_option("--allow-host", served->host_names, "Also accept requests for this host name")
      ->type_name("NAME");
  flags.add_flag("--private", served->is_private,
                 "Show commands and tracebacks to other machines too");
  flags
      .add_option("--concurrency", served->most_engines,
                  "The maximum number of engines to run at once (default 4)")
      ->check(CLI::Range(1, 64));

  command.run = [&command, served, directives] {
    RunSettings given;
    apply_directives(given, directives());
    ServeSettings settings = *served;
    choose_served_engines(settings, given);
    choose_served_variants(settings, given);
    settings.database = command.database;
    settings.host = {.cancel = &catch_stop_signals(), .startup_time = given.session.startup_time};
    settings.is_private = settings.is_private || is_loopback(settings.address);
    if (!is_loopback(settings.address)) {
      given.notes.emplace_back(
          "whoever can reach this machine can read the results and run the engines");
    }
    for (const std::string& note : given.notes) warn(note);
    serve_page(settings, [](const std::string& url) {
      print_format("Open {} in a browser; Ctrl-C stops the server.\n", url);
      std::fflush(stdout);
    });
    return 0;
  };
}

}  // namespace tiaojia::arena
