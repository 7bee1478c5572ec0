#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/cli/event_request.hpp"
#include "arena/cli/run_flags.hpp"

namespace tiaojia::arena {

void define_place_command(Command& command) {
  command.summary = "Rate a new player against the rated players in the database";
  command.example = "tiaojia-arena place -engine cmd=./new name=new tc=2+0.02 -error 30";
  declare_encoding(command);
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto of_other_commands = {"engines",    "update",     "max-submission",
                                    "build-time", "tournament", "top",
                                    "noswap",     "expect",     "from"};
    return is_flag_of("place", flag) && std::ranges::count(of_other_commands, flag.name) == 0;
  });
  command.flags.get_option("--rounds")->description("The maximum number of matches (default 5000)");
  command.flags.get_option("--variant")
      ->description("The variants (default: those that most of the rated players played)");
  command.run = [&command, given] {
    RunSettings settings{.encoding = command.encoding};
    apply_directives(settings, given());
    return run_as_asked("place", settings, command.database);
  };
}

}  // namespace tiaojia::arena
