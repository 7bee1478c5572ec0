#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/runner/runner.hpp"

namespace tiaojia::arena {

void define_tune_command(Command& command) {
  command.summary = "Find the best values of an engine's options, by SPSA";
  command.example =
      "tiaojia-arena tune -engine cmd=./bot nodes=2000 -param Margin=0..300 Decay=0.5..1 -rounds "
      "5000";
  declare_encoding(command);
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    const auto of_other_formats = {"engines", "tournament", "seeds",    "sprt",
                                   "shard",   "seeding",    "playoffs", "top",
                                   "noswap",  "reverse",    "error",    "skip-broken"};
    return std::ranges::count(of_other_formats, flag.name) == 0;
  });
  command.flags.get_option("--rounds")
      ->description("Steps, each after -games games (default 2000)");
  command.run = [&command, given] {
    RunSettings settings{.encoding = command.encoding};
    settings.play.format.kind = Format::Kind::tuning;
    settings.session.rating_interval = 100;
    apply_directives(settings, given());
    return run_as_asked(settings, command.database);
  };
}

}  // namespace tiaojia::arena
