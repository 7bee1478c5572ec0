#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/match/engine.hpp"
#include "arena/tournament/event_plan.hpp"

namespace tiaojia::arena {

/// What came of starting one player before any game.
struct Preflight {
  std::optional<Entrant> entrant;  ///< Nothing if it cannot play.
  std::string failure{};           ///< Empty if it can play.
  Words remarks{};                 ///< What looks wrong, though it may play: "reports error ...".
};

/// Starts each player and asks it for a move in each variant, `concurrency` of them at a time.
std::vector<Preflight> preflight(const std::vector<EngineSettings>& players, const EventPlan& plan,
                                 int concurrency, const HostMaker& make_host);

}  // namespace tiaojia::arena
