#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/runner/runner.hpp"

namespace tiaojia::arena {

void define_place_command(Command& command) {
  command.summary = "Rate a newcomer against the players that the database holds";
  command.example = "tiaojia-arena place -engine cmd=./new name=new tc=2+0.02 -error 30";
  declare_encoding(command);
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto of_other_formats = {"engines",  "tournament", "seeds", "sprt",   "shard", "seeding",
                                   "playoffs", "top",        "from",  "noswap", "param"};
    return std::ranges::count(of_other_formats, flag.name) == 0;
  });
  command.flags.get_option("--rounds")->description("The most meetings (default 5000)");
  command.flags.get_option("--variant")
      ->description("The variants (default: as in the newest event)");
  command.run = [&command, given] {
    RunSettings settings{.encoding = command.encoding};
    settings.play.format.kind = Format::Kind::placing;
    apply_directives(settings, given());
    return run_as_asked(settings, command.database);
  };
}

}  // namespace tiaojia::arena
