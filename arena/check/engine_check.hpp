#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/match/engine.hpp"

namespace tiaojia::arena {

struct CheckResult {
  std::string name;
  bool required = true;   ///< Whether an engine must pass it to play in the arena.
  std::string problem{};  ///< Empty if it passed.
  /// For a failure, the last lines that were exchanged: "> " to the engine and "< " from it.
  std::vector<std::string> lines{};
};

/// Tests an engine against the protocol, the required parts first. Each test starts a new process,
/// so one failure cannot hide another. Testing stops if the engine does not start or get ready. If
/// `variants` is empty, the built-in variants that the engine declares are used.
void check_engine(const EngineSettings& engine, std::vector<PlayedVariant> variants,
                  const EngineHost& host, const std::function<void(const CheckResult&)>& report);

}  // namespace tiaojia::arena
