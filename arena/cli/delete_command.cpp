#include <iostream>

#include <CLI/CLI.hpp>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/event/event_edits.hpp"

namespace tiaojia::arena {

void define_delete_command(Command& command) {
  command.summary = "Delete an event and its games";
  command.example = "tiaojia-arena delete -event trial";
  const auto event = declare_name(command, "--event", "The event");
  const auto yes = std::make_shared<bool>(false);
  command.flags.add_flag("--yes", *yes, "Delete without asking for confirmation");
  command.run = [&command, event, yes] {
    std::string what;
    const auto confirm = [&](std::int64_t games) {
      what = fmt::format("the event '{}' and its {}", printable(*event), counted(games, "game"));
      if (*yes) return true;
      print_error(fmt::format("Delete {} for good? [y/N] ", what));
      std::string answer;
      std::getline(std::cin, answer);
      return same_ignoring_case(trimmed(answer), "y") || same_ignoring_case(trimmed(answer), "yes");
    };
    if (!delete_event(command.database, *event, confirm))
      throw std::runtime_error("nothing was deleted; -yes deletes without asking");
    print_format("Deleted {}.\n", what);
    return 0;
  };
}

}  // namespace tiaojia::arena
