#pragma once

#include <functional>

#include "arena/match/engine.hpp"
#include "engine/rules/game.hpp"
#include "engine/views/page_json.hpp"

namespace tiaojia::arena {

/// Receives the best lines so far. Returns false once the client has disconnected.
using AnalysisSink = std::function<bool(const PageJson&)>;

/// Lets the engine think until its limit, or until nobody listens. The sink is called ten times a
/// second, and last with `done`. Throws EngineFault, or RulesError for an illegal best move.
void analyse(Engine& engine, const Game& game, const protocol::Go& go, Micros allowance,
             const AnalysisSink& sink, std::string& complaint);

}  // namespace tiaojia::arena
