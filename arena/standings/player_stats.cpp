#include "arena/standings/player_stats.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "arena/base/text_table.hpp"
#include "arena/base/words.hpp"
#include "arena/model/game_course.hpp"

namespace tiaojia::arena {
namespace {

using StatsJson = nlohmann::ordered_json;

void add_move(PlayerStats& player, const MoveStats& move) {
  ++player.moves;
  if (move.depth) player.depth.add(*move.depth);
  if (move.nodes) player.nodes.add(*move.nodes);
  if (!move.micros) return;
  const double seconds = *move.micros / 1e6;
  player.seconds.add(seconds);
  player.longest_seconds = std::max(player.longest_seconds.value_or(0), seconds);
  if (!move.nodes) return;
  player.timed_nodes += *move.nodes;
  player.timed_seconds += seconds;
}

void add_game(const std::array<PlayerStats*, 2>& sides, const GameRecord& game,
              const std::string& definition) {
  for (const int side : {0, 1}) {
    const int half_points =
        side == 0 ? static_cast<int>(game.result) : 2 - static_cast<int>(game.result);
    sides[side]->by_side[side].add(half_points);
    sides[side]->endings[game.reason].add(half_points);
  }
  const std::vector<int> movers = movers_of(game, definition);
  // Skip the opening: the moves before the first move with statistics.
  const auto known =
      std::ranges::find_if(game.stats, [](const MoveStats& move) { return move != MoveStats(); });
  for (std::size_t i = known == game.stats.end() ? 0 : known - game.stats.begin();
       i < movers.size(); ++i)
    add_move(*sides[movers[i] - 1], i < game.stats.size() ? game.stats[i] : MoveStats());
}

std::string figure_text(std::optional<double> figure, int places, double factor = 1) {
  return figure ? fixed_text(*figure * factor, places) : "-";
}

std::string score_cell(const Tally& tally) {
  return tally.games() == 0 ? "-" : fmt::format("{:.1f}%", 100 * tally.score());
}

std::string ending_name(EndReason reason) {
  return reason == EndReason::unknown ? "unknown" : std::string(name_of(reason));
}

StatsJson figure_json(std::optional<double> figure) {
  return figure ? StatsJson(*figure) : StatsJson();
}

StatsJson tally_json(const Tally& tally) {
  return {{"games", tally.games()},
          {"wins", tally.wins},
          {"draws", tally.draws},
          {"losses", tally.losses},
          {"score", tally.games() == 0 ? StatsJson() : StatsJson(tally.score())}};
}

}  // namespace

std::vector<PlayerStats> player_stats(Store& store, const GameFilter& filter,
                                      const std::vector<RowId>& players, HostTable* hosts) {
  const auto is_wanted = [&](RowId id) {
    return players.empty() || std::ranges::count(players, id) > 0;
  };
  std::map<RowId, PlayerStats> by_id;
  std::map<RowId, VariantRecord> variants;
  store.read_games(filter, [&](const GameRecord& game) {
    if (!variants.contains(game.variant)) variants[game.variant] = store.variant(game.variant);
    if (!is_wanted(game.p1) && !is_wanted(game.p2)) return;
    add_game({&by_id[game.p1], &by_id[game.p2]}, game, variants.at(game.variant).definition);
    if (hosts != nullptr && !game.host.empty()) (*hosts)[game.host].add(game);
  });
  std::vector<PlayerStats> all;
  for (auto& [id, player] : by_id) {
    player.name = store.player(id).label;
    if (is_wanted(id)) all.push_back(std::move(player));
  }
  return all;
}

std::string move_stats_text(const std::vector<PlayerStats>& players) {
  TextTable table({{"Player", TextTable::Align::left},
                   {"Moves"},
                   {"ms/move"},
                   {"Longest"},
                   {"Depth"},
                   {"Nodes"},
                   {"Nodes/s"},
                   {"As p1"},
                   {"As p2"}});
  for (const PlayerStats& player : players) {
    table.add_row(
        {player.name, fmt::to_string(player.moves), figure_text(player.seconds.value(), 2, 1000),
         figure_text(player.longest_seconds, 2, 1000), figure_text(player.depth.value(), 1),
         figure_text(player.nodes.value(), 0), figure_text(player.nodes_per_second(), 0),
         score_cell(player.by_side[0]), score_cell(player.by_side[1])});
  }
  return table.text();
}

std::string endings_text(const std::vector<PlayerStats>& players) {
  using enum TextTable::Align;
  TextTable table({{"Player", left}, {"Ending", left}, {"Wins"}, {"Draws"}, {"Losses"}});
  for (const PlayerStats& player : players) {
    for (std::string name = player.name; const auto& [reason, tally] : player.endings) {
      table.add_row({std::exchange(name, ""), ending_name(reason), fmt::to_string(tally.wins),
                     fmt::to_string(tally.draws), fmt::to_string(tally.losses)});
    }
  }
  return table.text();
}

std::string player_stats_json(const std::vector<PlayerStats>& players, const HostTable& hosts) {
  StatsJson list = StatsJson::array();
  for (const PlayerStats& player : players) {
    StatsJson endings = StatsJson::object();
    for (const auto& [reason, tally] : player.endings)
      endings[ending_name(reason)] = tally_json(tally);
    list.push_back({{"name", player.name},
                    {"games", player.games()},
                    {"moves", player.moves},
                    {"mean_seconds", figure_json(player.seconds.value())},
                    {"longest_seconds", figure_json(player.longest_seconds)},
                    {"mean_depth", figure_json(player.depth.value())},
                    {"mean_nodes", figure_json(player.nodes.value())},
                    {"nodes_per_second", figure_json(player.nodes_per_second())},
                    {"as_p1", tally_json(player.by_side[0])},
                    {"as_p2", tally_json(player.by_side[1])},
                    {"endings", endings}});
  }
  StatsJson all = {{"players", list}};
  for (const auto& [name, host] : hosts) {
    all["hosts"].push_back({{"name", name},
                            {"games", host.games},
                            {"nodes_per_second", figure_json(host.nodes_per_second())},
                            {"forfeits", host.forfeits},
                            {"time_losses", host.time_losses}});
  }
  return all.dump(-1, ' ', false, StatsJson::error_handler_t::replace);
}

}  // namespace tiaojia::arena
