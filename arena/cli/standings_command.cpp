#include <CLI/CLI.hpp>

#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/store/store.hpp"
#include "arena/tournament/contest.hpp"

namespace tiaojia::arena {

void define_standings_command(Command& command) {
  command.summary = "Print an event's points and tie-breaks";
  command.example = "tiaojia-arena standings -event class";
  const auto event = declare_name(command, "--event", "The event");
  const auto json = std::make_shared<bool>(false);
  command.flags.add_flag("--json", *json, "Print JSON");
  command.run = [&command, event, json] {
    Store store(command.database, Store::Mode::existing);
    const std::vector<PointsRow> table = points_table(store, store.require_event(*event));
    print_output(*json ? "{\"standings\":" + points_json(table) + "}\n" : points_text(table));
    return 0;
  };
}

}  // namespace tiaojia::arena
