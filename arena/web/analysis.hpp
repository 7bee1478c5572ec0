#pragma once

#include <functional>

#include "arena/match/engine.hpp"
#include "engine/rules/game.hpp"
#include "engine/views/page_json.hpp"

namespace tiaojia::arena {

/// Takes the best lines so far. False once nobody listens.
using AnalysisSink = std::function<bool(const PageJson&)>;

/// Lets the engine think until its limit, or until nobody listens. The sink is called ten times a
/// second, and last with `done`. Throws EngineFault, or RulesError for an illegal best move.
void analyse(Engine& engine, const Game& game, const protocol::Go& go, Micros allowance,
             const AnalysisSink& sink, std::string& complaint);

}  // namespace tiaojia::arena
