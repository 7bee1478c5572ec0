#include <CLI/CLI.hpp>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/event/event_edits.hpp"

namespace tiaojia::arena {

void define_rename_command(Command& command) {
  command.summary = "Rename an event or a player";
  command.example =
      "tiaojia-arena rename -event class -to spring\ntiaojia-arena rename -player 'mei#2' -to "
      "mei-new";
  const auto event = declare_name(command, "--event", "The event to rename", false);
  const auto player =
      declare_name(command, "--player", "The player to rename, in every event", false);
  const auto name = declare_name(command, "--to,new", "The new name");
  command.run = [&command, event, player, name] {
    if (event->empty() == player->empty()) throw UsageError("give either -event or -player");
    if (trimmed(*name).empty()) throw UsageError("the new name is empty");
    const std::string& old = event->empty() ? *player : *event;
    (event->empty() ? rename_player : rename_event)(command.database, old, *name);
    print_format("'{}' is now '{}'.\n", printable(old), printable(*name));
    return 0;
  };
}

}  // namespace tiaojia::arena
