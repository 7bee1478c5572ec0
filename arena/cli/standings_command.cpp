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
    const EventRecord record = store.require_event(*event);
    const std::vector<PointsRow> table = points_table(store, record);
    const auto has_other_games = [&](const PointsRow& row) {
      return row.tally.games() != table[0].tally.games();
    };
    if (record.settings.empty() && std::ranges::any_of(table, has_other_games)) {
      warn(
          "this event was imported, and its players have not all played as often. Any byes and "
          "knockout rounds are not known, so these may not be its standings; merge keeps them");
    }
    print_output(*json ? "{\"standings\":" + points_json(table) + "}\n" : points_text(table));
    return 0;
  };
}

}  // namespace tiaojia::arena
