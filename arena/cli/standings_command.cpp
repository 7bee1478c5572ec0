#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>
#include <memory>

#include "arena/base/errors.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/event/progress.hpp"
#include "arena/formats/csv.hpp"
#include "arena/standings/points.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

struct StandingsFlags {
  Words events;
  bool json = false;
  bool csv = false;
  bool bom = false;
};

std::vector<PointsRow> required_table(Store& store, const EventRecord& event) {
  if (is_exam(event))
    throw std::runtime_error(
        "this event is an exam, which has no points. Use resume to print its scores");
  std::vector<PointsRow> table = points_table(store, event);
  if (table.empty() && event.is_imported()) {
    throw std::runtime_error(
        "this event was imported, and its standings do not follow from its games alone. A game "
        "file does not record byes, withdrawals or knockout rounds. Use merge on the original "
        "database to keep them, or use ratings, which does not need them");
  }
  return table;
}

/// CSV with four columns per event and a row per entrant, including entrants that never played.
std::string grade_sheet(Store& store, const Words& events) {
  std::string csv = "name";
  Words names;
  std::map<std::string, Words> cells;
  const auto cells_of = [&](const std::string& name) -> Words& {
    if (!cells.contains(name)) names.push_back(name);
    return cells.try_emplace(name, events.size(), ",,,,").first->second;
  };
  for (std::size_t i = 0; i < events.size(); ++i) {
    for (const char* column : {" rank", " points", " games", " version"})
      csv += ',' + csv_text(events[i] + column);
    const EventRecord event = store.require_event(events[i]);
    const Words entrants = entrant_names(event);
    for (const PointsRow& row : required_table(store, event))
      cells_of(entrants[row.player])[i] = fmt::format(",{},{},{},{}", row.rank, row.points,
                                                      row.tally.games(), csv_text(row.version));
    for (const Rejection& rejection : event.rejections) {
      const auto has_played = [&](const Participant& one) {
        return one.engine.name == rejection.name;
      };
      if (std::ranges::none_of(event.players, has_played)) cells_of(rejection.name);
    }
  }
  for (const std::string& name : names) {
    csv += '\n' + csv_text(name);
    for (const std::string& part : cells[name]) csv += part;
  }
  return csv + '\n';
}

}  // namespace

void define_standings_command(Command& command) {
  command.summary = "Print an event's points and tie-breaks, or a grade sheet of several";
  command.example =
      "tiaojia-arena standings -event class\n"
      "tiaojia-arena standings -event ladder swiss final -csv";
  const auto given = std::make_shared<StandingsFlags>();
  CLI::App& flags = command.flags;
  flags.add_option("--event", given->events, "The event; with -csv, one or more")
      ->type_name("NAME")
      ->required();
  flags.add_flag("--json", given->json, "Print JSON");
  flags.add_flag("--csv", given->csv, "Print CSV, with a row for each entrant")->excludes("--json");
  flags.add_flag("--bom", given->bom, "Start with a byte order mark, for a spreadsheet")
      ->needs("--csv");
  command.run = [&command, given] {
    require(given->csv || given->events.size() == 1, "several events need -csv");
    Store store(command.database, Store::Mode::existing);
    if (given->csv) {
      print_output((given->bom ? "\uFEFF" : "") + grade_sheet(store, given->events));
      return 0;
    }
    const auto table = required_table(store, store.require_event(given->events[0]));
    print_output(given->json ? "{\"standings\":" + points_json(table) + "}\n" : points_text(table));
    return 0;
  };
}

}  // namespace tiaojia::arena
