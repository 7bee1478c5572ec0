#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/cli/resumption.hpp"
#include "arena/cli/run_flags.hpp"

namespace tiaojia::arena {

void define_replace_command(Command& command) {
  command.summary = "Replace a player with its resubmission, and play the new version's games";
  command.example =
      "tiaojia-arena replace -event class -player mei\n"
      "tiaojia-arena replace -event class -player mei -engine cmd=python3 arg=late/mei.py";
  const auto event = declare_name(command, "--event", "The event");
  const auto player = declare_name(command, "--player", "The player");
  const auto given = declare_run_flags(command, [](const Flag& flag) {
    return is_flag_of_resume(flag) || flag.name == "engine" || flag.name == "max-submission" ||
           flag.name == "build-time";
  });
  command.flags.get_option("--engine")
      ->description("The keys to change; omit this if only the player's files changed");
  command.run = [&command, event, player, given] {
    const EventRecord record = Store(command.database, Store::Mode::existing).require_event(*event);
    return go_on_with(record, command.database, given(), *player);
  };
}

}  // namespace tiaojia::arena
