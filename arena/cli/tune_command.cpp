#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/cli/event_request.hpp"
#include "arena/cli/run_flags.hpp"

namespace tiaojia::arena {

void define_tune_command(Command& command) {
  command.summary = "Find the best values of an engine's options, by SPSA";
  command.example =
      "tiaojia-arena tune -engine cmd=./bot nodes=2000 -param Margin=0..300 Decay=0.5..1 -rounds "
      "5000";
  declare_encoding(command);
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto of_other_commands = {"engines",    "update",     "max-submission", "build-time",
                                    "tournament", "top",        "noswap",         "expect",
                                    "reverse",    "skip-broken"};
    return is_flag_of("tune", flag) && std::ranges::count(of_other_commands, flag.name) == 0;
  });
  command.flags.get_option("--rounds")
      ->description("The number of SPSA steps; each plays -games games (default 2000)");
  command.run = [&command, given] {
    RunSettings settings{.encoding = command.encoding};
    settings.session.rating_interval = 100;
    apply_directives(settings, given());
    return run_as_asked("tune", settings, command.database);
  };
}

}  // namespace tiaojia::arena
