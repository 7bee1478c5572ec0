#include <CLI/CLI.hpp>

#include "arena/base/unicode.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/standings/player_stats.hpp"
#include "arena/standings/results.hpp"

namespace tiaojia::arena {

void define_stats_command(Command& command) {
  command.summary = "Show each player's time, depth and nodes, and how its games ended";
  command.example = "tiaojia-arena stats -event new-vs-old -player new";
  struct Request {
    GameChoice choice;
    std::vector<std::string> players;
    bool json = false;
  };
  const auto request = std::make_shared<Request>();
  CLI::App& flags = command.flags;
  flags.add_option("--event", request->choice.events, "Only these events")->type_name("NAME");
  flags.add_option("--variant", request->choice.variants, "Only these variants")
      ->type_name("A,B")
      ->delimiter(',');
  flags.add_option("--player", request->players, "Only these players")->type_name("NAME");
  flags.add_flag("--json", request->json, "Print JSON");
  command.run = [&command, request] {
    Store store(command.database, Store::Mode::existing);
    std::vector<RowId> ids;
    for (const std::string& label : request->players) ids.push_back(store.require_player(label).id);
    HostTable hosts;
    const auto players = player_stats(store, filter_for(store, request->choice), ids, &hosts);
    for (const std::string& label : request->players) {
      if (std::ranges::count(players, label, &PlayerStats::name) == 0)
        throw std::runtime_error(printable(label) + " has none of those games");
    }
    if (players.empty()) throw std::runtime_error("there are no games");
    if (request->json) {
      print_format("{}\n", player_stats_json(players, hosts));
    } else {
      print_format("{}\n{}{}{}", move_stats_text(players), endings_text(players),
                   hosts.empty() ? "" : "\n", hosts_text(hosts));
    }
    return 0;
  };
}

}  // namespace tiaojia::arena
