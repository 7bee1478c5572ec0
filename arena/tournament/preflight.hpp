#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/match/engine.hpp"
#include "arena/tournament/event_plan.hpp"

namespace tiaojia::arena {

/// What came of starting one player before any game.
struct Preflight {
  std::optional<Entrant> entrant;  ///< Nothing if its files cannot be read.
  std::string failure{};           ///< Empty if it can play.
  std::string complaint{};         ///< An error that it reported, though it went on.
};

/// Makes the host of an engine with that name.
using HostMaker = std::function<EngineHost(const std::string& name)>;

/// Starts each player and makes it ready for each variant, `concurrency` of them at a time.
std::vector<Preflight> preflight(const std::vector<EngineSettings>& players,
                                 const std::vector<PlannedVariant>& variants, int concurrency,
                                 const HostMaker& make_host);

}  // namespace tiaojia::arena
