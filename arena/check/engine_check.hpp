#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/match/engine.hpp"

namespace tiaojia::arena {

struct CheckResult {
  std::string name;
  bool required = true;   ///< To play in the arena.
  std::string problem{};  ///< Empty if it passed.
  /// For a failure, the last lines that were exchanged: "> " to the engine and "< " from it.
  std::vector<std::string> lines{};
};

/// Tests an engine against the protocol, the required parts first. Each test has a process of its
/// own, so one failure hides no other; only if the engine does not start is there nothing more.
/// Without variants, it is tested in the built-in ones that it declares.
void check_engine(const EngineSettings& engine, std::vector<PlayedVariant> variants,
                  const EngineHost& host, const std::function<void(const CheckResult&)>& report);

}  // namespace tiaojia::arena
