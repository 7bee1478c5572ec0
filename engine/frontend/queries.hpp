#pragma once

#include <string>

#include "engine/frontend/engine.hpp"
#include "protocol/commands.hpp"

namespace tiaojia {

// The text of the response. It only reads the engine, so a search may be running. Throws for a
// query that has no answer.
std::string answer_query(const Engine& engine, const protocol::Query& query);

// The lines of `go perft`, each given to `write`. False if `budget` was stopped first.
bool divide_perft(const Game& game, std::int64_t depth, const Budget& budget,
                  const std::function<void(std::string)>& write);

}  // namespace tiaojia
