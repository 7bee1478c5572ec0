#pragma once

#include <array>
#include <map>

#include "arena/model/host_stats.hpp"
#include "arena/model/tally.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// The mean over the moves for which a figure is known.
struct Mean {
  double sum = 0;
  std::int64_t count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  std::optional<double> value() const {
    return count == 0 ? std::nullopt : std::optional(sum / count);
  }
};

/// How a player used its moves, and how its games went.
struct PlayerStats {
  std::string name{};
  std::int64_t moves = 0;  ///< Without those of an opening.
  Mean seconds{};
  Mean depth{};
  Mean nodes{};
  std::optional<double> longest_seconds{};
  /// Totals over the moves that have both a node count and a time.
  double timed_nodes = 0;
  double timed_seconds = 0;
  std::array<Tally, 2> by_side{};  ///< As player 1, and as player 2.
  std::map<EndReason, Tally> endings{};

  std::int64_t games() const { return by_side[0].games() + by_side[1].games(); }
  std::optional<double> nodes_per_second() const {
    return timed_seconds > 0 ? std::optional(timed_nodes / timed_seconds) : std::nullopt;
  }
};

/// Statistics of the given players, or of all if `players` is empty, sorted by id. Players without
/// games are omitted. This reads every move. The games are also added to `hosts`.
std::vector<PlayerStats> player_stats(Store& store, const GameFilter& filter,
                                      const std::vector<RowId>& players = {},
                                      HostTable* hosts = nullptr);

/// A line for each player.
std::string move_stats_text(const std::vector<PlayerStats>& players);
std::string endings_text(const std::vector<PlayerStats>& players);
/// What `stats -json` prints: {"players": [...]}, and "hosts" if there are any.
std::string player_stats_json(const std::vector<PlayerStats>& players, const HostTable& hosts = {});

}  // namespace tiaojia::arena
