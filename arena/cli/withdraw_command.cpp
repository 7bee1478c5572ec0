#include <CLI/CLI.hpp>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/event/event_edits.hpp"

namespace tiaojia::arena {

void define_withdraw_command(Command& command) {
  command.summary = "Take a player out of an event's schedule, standings, ratings and reports";
  command.example = "tiaojia-arena withdraw -event class -player mei";
  const auto event = declare_name(command, "--event", "The event");
  const auto player = declare_name(command, "--player", "The player");
  const auto undo = std::make_shared<bool>(false);
  command.flags.add_flag("--undo", *undo, "Bring a withdrawn player back");
  command.run = [&command, event, player, undo] {
    const std::string games =
        counted(set_withdrawn(command.database, *event, *player, !*undo), "game");
    print_format("{} {} '{}', with {}{}.\n", printable(*player),
                 *undo ? "is back in" : "is withdrawn from", printable(*event), games,
                 *undo ? "; resume plays any that are missing" : " that -undo brings back");
    return 0;
  };
}

}  // namespace tiaojia::arena
