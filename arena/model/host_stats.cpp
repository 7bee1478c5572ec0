#include "arena/model/host_stats.hpp"

#include <algorithm>
#include <vector>

#include "arena/base/text_table.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {

void HostStats::add(const GameRecord& game) {
  ++games;
  if (is_forfeit(game.reason)) ++forfeits;
  if (game.reason == EndReason::time) ++time_losses;
  for (const MoveStats& move : game.stats) {
    if (!move.nodes || !move.micros) continue;
    timed_nodes += *move.nodes;
    timed_seconds += *move.micros / 1e6;
  }
}

std::string hosts_text(const HostTable& hosts) {
  if (hosts.empty()) return "";
  std::vector<TextTable::Column> columns = {
      {"Host", TextTable::Align::left}, {"Games"}, {"Nodes/s"}, {"Forfeits"}, {"Time losses"}};
  if (std::ranges::any_of(hosts, [](const auto& host) { return host.second.slots.has_value(); }))
    columns.push_back({"Slots"});
  TextTable table(columns);
  for (const auto& [name, host] : hosts) {
    const std::optional<double> speed = host.nodes_per_second();
    Words cells = {name, std::to_string(host.games), speed ? fixed_text(*speed, 0) : "-",
                   std::to_string(host.forfeits), std::to_string(host.time_losses)};
    if (host.slots) cells.push_back(std::to_string(*host.slots));
    table.add_row(cells);
  }
  return table.text();
}

}  // namespace tiaojia::arena
