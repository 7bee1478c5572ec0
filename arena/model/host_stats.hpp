#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// How the games of one machine went.
struct HostStats {
  std::optional<int> slots{};  ///< During a run: the slots that are ready now.
  std::int64_t games = 0;
  std::int64_t forfeits = 0;
  std::int64_t time_losses = 0;  ///< Among the forfeits.
  /// Totals over the moves that have both a node count and a time.
  double timed_nodes = 0;
  double timed_seconds = 0;

  void add(const GameRecord& game);
  std::optional<double> nodes_per_second() const {
    return timed_seconds > 0 ? std::optional(timed_nodes / timed_seconds) : std::nullopt;
  }
};

/// By name.
using HostTable = std::map<std::string, HostStats>;

/// A line for each host; empty if there is none.
std::string hosts_text(const HostTable& hosts);

}  // namespace tiaojia::arena
